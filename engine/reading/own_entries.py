"""An entry as a GM types it: forgiven its missing @ signs, and checked against the game's sheets."""

import re
from collections.abc import Collection
from difflib import get_close_matches

from msgspec.structs import asdict, replace

from engine.effects.creatures import creature_figures
from engine.effects.rules import rules_of
from engine.names import did_you_mean, figure_key, name_key
from engine.reading.against import without_label
from engine.reading.entries import WrittenEntry, read_entry, write_entry
from engine.reading.notation import marked, sheet_meters, sheet_numbers, with_stats_marked, with_terms_marked
from engine.refusal import Refusal
from engine.world.entry import Entry
from engine.world.entry_layers import EntryLayers
from engine.world.state import State

_BRANCHES = "first", "success", "failure", "critical", "fumble"
EFFECT_PARTS = *_BRANCHES, "bands", "passives", "lasting"
_AMOUNTS = "targets", "times", "limit"
_PARTS = "cost", "roll", "against", *_AMOUNTS, "bands", *_BRANCHES


class TypedEntry(WrittenEntry, frozen=True):
    """A GM's entry as text. Players can neither read nor use a `hidden` one."""

    hidden: bool = False


def read_own_entry(state: State, typed: TypedEntry, beside: Collection[str] = ()) -> Entry:
    """Reads and checks a GM's entry. A refusal about one part opens with that part's name and a colon.

    `beside` are the keys of the other entries of its pack.
    """
    figures = sheet_numbers(state) | sheet_meters(state)
    roll = (
        typed.roll
        if rules_of(state).is_own_roll(name_key(typed.roll))
        else marked(_owned(typed.roll), figures)
    )
    against = _against(typed, figures)
    amounts = {part: with_stats_marked(state, str(getattr(typed, part))) for part in _AMOUNTS}
    cost = with_terms_marked(state, typed.cost)
    entry = read_entry(state, replace(typed, roll=roll, against=against, cost=cost, **amounts))
    figures |= {f"max_{name}" for name in sheet_meters(state)} | creature_figures(state)
    written = write_entry(state, entry)
    for part in _PARTS:
        for whose, name in re.findall(r"@(?:(target|source|scene)\.)?(\w+)", str(getattr(written, part))):
            # A bonus in a move or a roll is read by its name: another's anywhere, one's own in a roll.
            is_an_entry = any(name.replace("_", " ") in each for each in (beside, EntryLayers(state)))
            if is_an_entry and (whose or part == "roll"):
                continue
            if whose != "scene" and name not in figures and (whose or name not in rules_of(state).numbers):
                hint = did_you_mean(name, sorted(figures)) or " Add it under Meters and stats first."
                raise Refusal(f"{part}: No sheet has a stat or meter “{name}”.{hint}")
        # A tag may let the ruleset supply a target.
        if typed.aim == "nobody" and not entry.tags and _names_target(getattr(written, part)):
            raise Refusal(f"{part}: That names the target, so say at whom it is aimed.")
    _vet_use(state, entry)
    return entry


def stats_to_give(state: State) -> list[str]:
    """Returns the stats that the GM's own rules read and do not work out, as far as this state shows."""
    own = state.own
    rules = [
        *own.formulas.values(),
        own.initiative,
        *own.tables.values(),
        *(each.use for each in own.entries.values()),
    ]
    read = {name.removeprefix("target_") for name in re.findall(r"@(?!scene_)(\w+)", repr(rules))}
    return sorted(read - own.formulas.keys() - rules_of(state).numbers - sheet_meters(state))


def write_own_entry(state: State, entry: Entry) -> TypedEntry:
    return TypedEntry(
        **asdict(write_entry(state, entry)), hidden=name_key(entry.name) in state.own.hidden_entries
    )


def _against(typed: TypedEntry, figures: Collection[str]) -> str:
    """A stat with no @ is the target's, except in a roll that must stay under it."""
    against = _owned(without_label(str(typed.against)))
    own, theirs = marked(against, figures), marked(against, figures, "@target.")
    if own == against or (typed.needs == "at_most" and typed.aim == "nobody"):
        return own
    if typed.needs == "at_most":
        raise Refusal(f"against: Say whose that is: “{theirs}” for the target's, or “{own}” for their own.")
    if typed.aim == "nobody" and not typed.tags:
        raise Refusal(f"against: That is the target's, so say at whom it is aimed. Their own is “{own}”.")
    return theirs


def _owned(formula: str) -> str:
    return re.sub(r"(?:the )?@?\b(target|scene)(?:['’]s |\.| (?=[^\W\d]))", r"@\1.", formula, flags=re.I)


def _names_target(lines: str | list[str]) -> bool:
    return isinstance(lines, list) and any(line.startswith("target ") for line in lines)


def _vet_use(state: State, entry: Entry) -> None:
    if (use := entry.use) is None:
        return
    if use.failure and not (use.against or use.bands or (rules_of(state).is_own_roll(use.roll) and use.roll)):
        raise Refusal("against: With nothing to roll against, it never fails. Give a number, such as 12.")
    if use.critical and use.critical_on is None and not rules_of(state).is_own_roll(use.roll):
        raise Refusal("critical_on: Say which roll of the dice is a critical, such as 20.")
    meters = sheet_meters(state)
    items = {name_key(name) for each in state.cast() for name in each.items}
    items.update(rules_of(state).entries(state))
    for cost in use.costs:
        near = get_close_matches(figure_key(cost.name), meters, cutoff=0.8)
        if near and figure_key(cost.name) not in meters and name_key(cost.name) not in items:
            raise Refusal(f"cost: There is no meter “{cost.name}”. Did you mean “{near[0]}”?")
        if figure_key(cost.name) in sheet_numbers(state) - meters:
            raise Refusal(f"cost: {cost.name} is a stat. A cost is paid from a meter, in items or in money.")
