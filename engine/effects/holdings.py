"""Every entry that works for a character: what it carries, what its sheet names, and all that those bring."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from engine.consequence import USER, Special
from engine.effects.creatures import LIKE
from engine.effects.remembering import once_a_sheet, once_a_state
from engine.effects.rules import EffectRules, rules_of
from engine.effects.situation import Situation
from engine.effects.standing import HAS, Standing
from engine.mechanics.sides import are_foes, foes_beside, is_adjacent
from engine.names import name_key
from engine.world.character import Character
from engine.world.entry import CONDITION, CREATURE, OPTION, RULE, Entry, called
from engine.world.shapes import shape_of
from engine.world.state import State

# What is so of a character, given the user, whatever entries it has.
_FACTS: Mapping[str, Callable[[State, Character, Character], bool]] = {
    "npc": lambda state, user, each: each.is_npc,
    "player": lambda state, user, each: not each.is_npc,
    "foe": lambda state, user, each: are_foes(user, each),
    "ally": lambda state, user, each: not are_foes(user, each),
    "self": lambda state, user, each: each.id == user.id,
    "stopped": lambda state, user, each: each.stopped_by is not None,
    "adjacent": lambda state, user, each: is_adjacent(user, each),
    "outnumbered": lambda state, user, each: any(foe.id != user.id for foe in foes_beside(state, each)),
    "mapped": lambda state, user, each: bool(each.at),
    "threatened": lambda state, user, each: bool(each.at) and any(foes_beside(state, each)),
}
# Opens a claim that a condition cannot be put on someone.
_IMMUNE = "immune to "


class Holdings(NamedTuple):
    # By the key of what each is called. Of two that are called the same, the first counts.
    entries: dict[str, Entry]
    standings: list[Standing]
    # By the name of each entry that a condition lends, the `has` that does so.
    lent_by: dict[str, Standing]
    # Those of `standings` that are on others.
    auras: list[Standing]


def holdings(state: State, character: Character) -> Holdings:
    return holdings_under(rules_of(state))(state, character)


def holdings_under(rules: EffectRules) -> Callable[[State, Character], Holdings]:
    """A ruleset's own idea of what is held may read more of the state than the sheet."""
    return _by_sheet if type(rules) is EffectRules else _by_sheet_or_state


def _gathered(state: State, character: Character) -> Holdings:
    rules = rules_of(state)
    every = rules.entries(state)
    named = ((line, every.get(name_key(text))) for line, text in character.details.items())
    roots = [each for line, each in named if each and each.kind == (CREATURE if line == LIKE else OPTION)]
    shape, under = shape_taken(state, character), rules.under(state, character)
    roots = [shape] if shape else roots
    ignoring = (rule for each in under for rule in each.lasting if rule.verb == "ignores")
    ignored = {name for rule in ignoring if Situation(character).holds(rule.when) for name in listed(rule)}
    found = Holdings({}, [], {}, [])
    seen: set[tuple[str, bool]] = set()

    def add(entry: Entry, is_lasting: bool) -> None:
        if (entry.name, is_lasting) in seen or (is_lasting and ignored and name_key(entry.name) in ignored):
            return
        seen.add((entry.name, is_lasting))
        if not is_lasting or entry.kind == CONDITION:
            found.entries.setdefault(name_key(entry.called), entry)
        for rule in entry.lasting if is_lasting else entry.passives:
            found.standings.append(standing := Standing(rule, entry, character, is_lasting))
            if rule.verb == HAS and Situation(character).holds(rule.when):
                for each in _brought(every, rule, roots):
                    add(each, each.kind == CONDITION)
                    if is_lasting and each.use:
                        found.lent_by[each.name] = standing

    for entry in roots:
        add(entry, False)
    for entry in () if shape else rules.held(state, character):
        # Whoever owns a Mule is not one.
        if entry.kind != CREATURE:
            add(variant(every, entry.name, roots) or entry if roots else entry, False)
    for entry in rules.of_kind(state, RULE):
        add(entry, False)
    for entry in under:
        add(entry, True)
    found.auras.extend(each for each in found.standings if each.rule.on != USER)
    return found


_by_sheet, _by_state = once_a_sheet(_gathered), once_a_state(_gathered)


def shape_taken(state: State, character: Character) -> Entry | None:
    """The creature that the character is shaped like. It stands in for the sheet's own entries."""
    entry = rules_of(state).entries(state).get(key) if (key := shape_of(character)) else None
    return entry if entry and entry.kind == CREATURE else None


def _by_sheet_or_state(state: State, character: Character) -> Holdings:
    return (_by_sheet if rules_of(state).holds_by_sheet(state, character) else _by_state)(state, character)


def variant(every: Mapping[str, Entry], name: str, roots: list[Entry]) -> Entry | None:
    """The entry of this name that a stat block or an option has for itself, such as “Bite (Wolf)”."""
    keys = (name_key(f"{name} ({each.called})") for each in roots)
    return next((every[key] for key in keys if key in every), None)


def listed(rule: Special) -> list[str]:
    """The names that follow a passive such as `has`, with commas between them."""
    return [each.strip() for each in " ".join(rule.words).split(",") if each.strip()]


def entry_called(state: State, character: Character, name: str) -> Entry | None:
    """The character's own entry of this name, or else the game's."""
    key = name_key(name)
    own = holdings(state, character).entries.get(key) if key == called(key) else None
    return own or rules_of(state).entries(state).get(key)


def has_entry(state: State, character: Character, entry: Entry) -> bool:
    found = holdings(state, character)
    held = found.entries.get(name_key(entry.called))
    return (
        entry.kind == "move" or entry.name in found.lent_by or (held is not None and held.name == entry.name)
    )


def is_also(state: State, situation: Situation, character: Character, name: str) -> bool:
    """Whether a claim such as “target undead” or “target marked by self” is so of this character."""
    if name.endswith((" by self", " by target")):
        name, _, whom = name.rpartition(" by ")
        cause = situation.user if whom == "self" else situation.target
        condition = character.conditions.get(name)
        return bool(cause and condition and any(tie.by == cause.id for tie in condition.ties))
    if (fact := _FACTS.get(name)) and fact(state, situation.user, character):
        return True
    found = holdings(state, character)
    if name in found.entries:
        return True
    if any(name in each.tags for each in found.entries.values() if each.kind in (CREATURE, OPTION)):
        return True
    verb = "cannot be" if name.startswith(_IMMUNE) else "counts as"
    name = name.removeprefix(_IMMUNE)
    counted = (each.rule for each in found.standings if each.rule.verb == verb)
    return any(name in listed(rule) and Situation(character).holds(rule.when) for rule in counted)


def _brought(every: Mapping[str, Entry], rule: Special, roots: list[Entry]) -> Iterator[Entry]:
    for name in listed(rule):
        if entry := variant(every, name, roots) or every.get(name):
            yield entry
