"""Which stats and meters a GM may rename, and to what."""

import re

from msgspec import Struct

from engine.dice.single_roll import one_roll
from engine.effects.limited_uses import meter_of
from engine.effects.mentions import KEYWORDS
from engine.events import log
from engine.history.renaming.figures import FigureReplacement
from engine.names import did_you_mean, figure_key, figure_name
from engine.reading.notation import sheet_meters, sheet_numbers
from engine.refusal import Refusal, is_allowed
from engine.ruleset.lookup import ruleset_named
from engine.world.character import SQUARES, Character
from engine.world.pack import whole_pack_of
from engine.world.state import State

# The core reads these by name.
_OF_THE_CORE = (SQUARES, "speed")


def figure_names(state: State, typed_old: str, typed_new: str) -> tuple[str, str]:
    """Returns both names as a roll reads them, or refuses a rename that some rule could not follow."""
    old, new = figure_key(typed_old), figure_name(typed_new, "stat or meter")
    figures = sheet_numbers(state) | sheet_meters(state)
    if old not in figures:
        raise Refusal(f"There is no stat or meter “{typed_old[:80]}”.{did_you_mean(old, figures)}")
    if new == old:
        raise Refusal("That is its name already. Type the new one.")
    _require_own(state, old)
    if new in figures:
        raise Refusal(f"There is already a stat or meter called {new}. Choose another name.")
    if _is_a_word_of_the_language(state, new) or _definer(state, new) or _is_named_in(state, new):
        raise Refusal(f"“{new}” already means something in this game. Choose another name.")
    return old, new


def _require_own(state: State, name: str) -> None:
    if definer := _definer(state, name):
        raise Refusal(f"{name} cannot be renamed, because {definer} it by that name.")
    for entry in state.own.all_entries.values():
        if entry.limit is not None and meter_of(entry) == name:
            raise Refusal(f"{name} counts the uses of {entry.name}. Rename that, and the meter follows.")
        for cost in entry.use.costs if entry.use else ():
            parts = figure_key(cost.name).split("@power")
            if parts[1:] and re.fullmatch("[0-9]+".join(map(re.escape, parts)), name):
                raise Refusal(
                    f"{entry.name} finds {name} by its level, as “{cost.name}”. Change that cost first."
                )


def _definer(state: State, name: str) -> str:
    """Says whose rules, which the GM cannot rewrite, name the figure. It is empty if nobody's do."""
    ruleset, pack = ruleset_named(state.ruleset), whole_pack_of(state)
    sheets = [Character(0, "", stats=dict(ruleset.base_stats)), *state.cast()]
    if taken := state.own.pack:
        is_declared = name in {*pack.stats, *pack.meters, *pack.creature_figures}
        if (
            is_declared
            or _is_named_in(pack.sheet, name)
            or any(
                _is_named_in(each, name) or (each.limit is not None and meter_of(each) == name)
                for each in pack.entries.values()
            )
        ):
            return f"the pack {taken.name} knows"
    built_in = {
        *_OF_THE_CORE,
        *ruleset.base_stats,
        *(each.name for each in ruleset.gm_stats),
        *(figure_key(each.name) for each in ruleset.fields(state) if each.is_stat),
        *(each.name for sheet in sheets for each in ruleset.meters(state, sheet)),
    }
    is_read = any(_is_named_in(each, name) for each in ruleset.effects.catalogue.values())
    return "the game's rules know" if name in built_in or ruleset.rare_stat(name) or is_read else ""


def _is_named_in(rules: Struct, name: str) -> bool:
    is_spelt = name.partition("_")[0] in log.encode(rules).casefold()
    return is_spelt and FigureReplacement(name, f"{name}_").in_struct(rules) != rules


def _is_a_word_of_the_language(state: State, name: str) -> bool:
    words = {
        *KEYWORDS,
        *ruleset_named(state.ruleset).effects.numbers,
        "target",
        "source",
        "money",
        "items",
        "karma",
    }
    return (
        name in words
        or name.startswith(("target_", "source_", "scene_", "max_"))
        or is_allowed(one_roll, name)
    )
