"""Notes what the story needs to know of an entry as it is used, so that telling it takes no catalogue."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.consequence import Effect, Save, Special, every
from engine.effects.play import Play
from engine.effects.rolls import CRITICAL, FUMBLE
from engine.effects.rules import rules_of
from engine.events.ruling import Usage
from engine.mechanics.grid.areas import area_in
from engine.names import name_key
from engine.world.audience import covers, shared
from engine.world.entry import CORE_KINDS, Entry, Use
from engine.world.hidden_numbers import has_hidden_numbers
from engine.world.pack import whole_pack_of
from engine.world.state import State

USES = "uses"
_TAKES = "takes"


def is_told_by_kind(state: State, entry: Entry, *, is_part: bool = False) -> bool:
    """A ruleset with a catalogue has its own words, and a GM's simple move needs no more than its name."""
    if rules_of(state).catalogue:
        return False
    if state.own.pack or is_part or is_elaborate(entry):
        return True
    verbs = {getattr(each, "verb", "") for each in (entry.use.effects if entry.use else ())}
    return bool(verbs & {USES, "half"}) or any(map(is_elaborate, state.own.entries.values()))


def is_elaborate(entry: Entry) -> bool:
    """Whether it has more to it than a cost, a roll and effects."""
    if entry.kind in CORE_KINDS or entry.limit is not None or (entry.figures and area_in(entry.figures)):
        return True
    return (use := entry.use) is not None and bool(use.levels or use.bands or use.first or use.times != 1)


def only_leads_to_others(entry: Entry) -> bool:
    """Whether it is no more than a list of other entries, as several attacks in one action are."""
    use = entry.use or Use()
    is_free = not (use.roll or use.costs or entry.limit is not None or entry.kind in ("spell", "item"))
    return is_free and bool(use.success) and all(getattr(e, "verb", "") == USES for e in use.success)


def usage_of(state: State, entry: Entry, *, is_lent: bool = False) -> Usage:
    """One that `is_lent` by a condition is not cast again, though it be tagged as a spell."""
    use, deed = entry.use or Use(), _deed(entry, is_lent)
    # A pack's Longsword is any longsword, but a GM's own weapon may have a name.
    is_common = deed == "weapon" and name_key(entry.name) not in state.own.all_entries
    saves = [each for each in use.effects if isinstance(each, Save)]
    saved = set(_harms(every(saves)))
    return Usage(
        entry.called.lower() if is_common else entry.called,
        deed,
        "ranged" if "ranged" in entry.tags else next(iter(_harms(use.success)), ""),
        has_save=bool(saves),
        saved_harm=saved.pop() if len(saved) == 1 else "",
    )


def usage_in(play: Play, succeeded: bool, *, is_part: bool) -> Usage:
    """It names only the targets that all of its witnesses see, and no hidden entry's own wording."""
    state, entry, use = play.turn.state, play.entry, play.entry.use or Use()
    audience, key = shared(play.turn.audience, play.user.audience), name_key(entry.name)
    listed = None if key in state.own.entries else whole_pack_of(state).listing.get(key)
    is_hidden = key in state.own.hidden_entries or (listed is not None and listed.hidden)
    usage = usage_of(state, entry, is_lent=play.source_id not in (None, 0) and not is_part)
    is_thrown = usage.deed == "weapon" and "melee" in entry.tags and "at range" in play.situation().tags
    is_raised = use.levels and play.numbers.get("above")
    return replace(
        usage,
        manner="thrown" if is_thrown else usage.manner,
        by=play.user_id,
        at=tuple(e.id for e in play.targets if use.aim != "nobody" and covers(e.audience, audience)),
        level=play.numbers.get("power", 0) if is_raised and not has_hidden_numbers(state, play.user) else 0,
        outcome=_outcome(play, use, succeeded),
        is_part=is_part,
        wording=() if is_hidden else entry.wording,
    )


def _outcome(play: Play, use: Use, succeeded: bool) -> str:
    if use.roll and not use.against and "total" in play.numbers and play.turn.verdict is None:
        return "unjudged"
    if succeeded:
        return CRITICAL if CRITICAL in play.tags and use.critical_on else "success"
    return FUMBLE if FUMBLE in play.tags else "failure"


def _deed(entry: Entry, is_lent: bool) -> str:
    use = entry.use or Use()
    is_attack = "attack" in entry.tags or bool(use.against and _harms(use.success))
    if use.bands:
        return "banded"
    if only_leads_to_others(entry):
        return "several" if use.aim == "foe" else "use"
    if entry.is_spell and not is_lent:
        return "spell attack" if is_attack else "spell"
    if ("weapon" in entry.tags and use.aim == "foe") or (is_attack and entry.kind == "item"):
        return "weapon"
    if is_attack:
        return "strike"
    if use.roll and not use.against:
        return "check"
    return "move" if entry.kind == "move" else "use"


def _harms(effects: Iterable[Effect]) -> list[str]:
    """The kind of each harm among them. A blow of two kinds has the first."""
    takes = (each for each in effects if isinstance(each, Special) and each.verb == _TAKES)
    return [each.words[0] if each.words else "" for each in takes]
