"""What a rule pack's entries say of themselves: their tags, costs and effects."""

from collections.abc import Iterator, Sequence

from engine.consequence import Special
from engine.effects.budgets import ACTION
from engine.names import name_key
from engine.reading.prose.evidence.clue import Clue, spelt
from engine.reading.prose.evidence.deed import Deed
from engine.reading.prose.text.lexicon import group
from engine.reading.prose.text.names import name_words
from engine.reading.prose.text.topics import topics_of
from engine.world.entry import Entry, Use, called
from engine.world.pack import pack_of
from engine.world.state import State

# The act that deals each kind of harm, where its own word does not say.
_DEALT_BY = {"slashing": "slash", "piercing": "stab", "bludgeoning": "smash"}


def as_in_a_pack(deeds: Sequence[Deed], held: Sequence[Entry]) -> None:
    """Gives each entry's deed its family, and finds the weapon in hand. `held` is in the sheet's order."""
    own = [(deed, deed.entry) for deed in deeds if deed.entry]
    for deed, entry in own:
        deed.tool, deed.family, deed.is_from_pack, deed.is_usual = entry.called, _family(entry), True, False
    lenders = [(deed, entry) for deed, entry in own if entry.passives and entry.kind != "move"]
    for deed, entry in own:
        for base, lender in lenders if entry.kind == "ability" else ():
            if entry.called != lender.called and f" {lender.called} " in f" {entry.called} ":
                deed.variant = entry.called.replace(lender.called, "").strip()
                deed.tool, deed.family, deed.description = base.tool, base.family, base.description
    weapons = [each for each, _ in own if each.family == "weapon" and not each.variant]
    order = {each.called: place for place, each in enumerate(held)}
    if weapons:
        min(weapons, key=lambda each: _readiness(each, order.get(each.tool, len(order)))).is_usual = True


def _readiness(weapon: Deed, place: int) -> tuple[bool, bool, int]:
    """What everyone has comes last, and a creature's round of several attacks first."""
    assert weapon.entry
    return weapon.entry.kind == "move", bool(weapon.entry.use and weapon.entry.use.roll), place


def _family(entry: Entry) -> str:
    use = entry.use or Use()
    is_free = use.aim == "foe" and not use.costs and entry.limit is None
    if entry.is_spell:
        return "spell"
    if is_free and (
        "weapon" in entry.tags or entry.kind == "item" or (use.is_several_blows and not use.roll)
    ):
        return "weapon"
    if entry.kind != "move":
        return "ability"
    return "risk" if use.bands else "skill" if use.roll and not (use.against or use.success) else "common"


def spells_lacked(state: State, deeds: Sequence[Deed]) -> set[str]:
    """The keys of the pack's spells that are not among these deeds."""
    return set(map(called, pack_of(state).keys_of("spell"))) - {name_key(each.tool) for each in deeds}


def pack_clues(deed: Deed) -> Iterator[Clue]:
    assert deed.entry
    entry, named = deed.entry, topics_of(deed.tool)
    yield Clue(f"“{deed.tool}", "title")
    yield from (Clue(f"#{each}", "topic") for each in named)
    yield from (
        Clue(f"#{e}", "topic_text", is_shared=True) for e in topics_of(deed.description) if e not in named
    )
    for word in (word for each in harm_of(entry) for word in name_words(each)):
        if word.text in _DEALT_BY:
            yield Clue(_DEALT_BY[word.text], "harm_act")
        else:
            yield from (Clue(each, "harm") for each in (spelt(word.text), *word.senses & group("magic")))
    for tag, act in ("ranged", "shoot"), ("thrown", "throw"), ("melee", "strike"), ("healing", "heal"):
        if tag in entry.tags:
            yield Clue(act, f"tag_{tag}")
    if deed.family == "weapon":
        yield Clue("#shooting" if "ranged" in entry.tags else "#striking", "topic")
    if deed.family in ("skill", "risk"):
        yield Clue("#rolling", "rolled")
    if deed.variant:
        yield from (Clue(f"#{each}", "variant") for each in topics_of(deed.variant))
        yield Clue(f"“{deed.variant}", "variant")


def harm_of(entry: Entry) -> list[str]:
    """The kinds of harm that it deals."""
    effects = entry.use.effects if entry.use else ()
    return [word for e in effects if isinstance(e, Special) and e.verb == "takes" for word in e.words[:1]]


def facts_of(deed: Deed) -> Iterator[str]:
    """What kind of move it is, whatever the text says."""
    assert deed.entry
    entry, use = deed.entry, deed.entry.use or Use()
    yield f"{deed.family} for {deed.aim}"
    if deed.variant:
        yield "a variant"
    if "healing" in entry.tags:
        yield "heals"
    if entry.orders:
        yield "made by itself"
    if deed.family == "weapon" and entry.kind == "move":
        yield "everyone's weapon"
    if deed.family == "spell":
        yield "spell with levels" if use.levels else "spell without levels"
    if deed.aim == "foe" and deed.family != "weapon":
        yield "harms" if harm_of(entry) else "harms nobody"
    if any(name_key(each.name).endswith(ACTION) for each in use.costs):
        yield "takes no whole action"
