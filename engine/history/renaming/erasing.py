"""Erasing a name from the log: whether it may be, and what each stored body becomes."""

import unicodedata
from collections.abc import Collection
from re import findall

import msgspec

from engine.events import Event, log
from engine.events.names import READDRESSED
from engine.events.skeleton import skeleton
from engine.events.turn import Rolled
from engine.history.renaming.known_names import (
    is_in_catalogue,
    names_in,
    things_in,
    without_figures,
    words_of_the_rules,
)
from engine.history.renaming.replacement import OF_THE_RULES, Replacement
from engine.names import figure_key, name_key, tidy_name
from engine.refusal import Refusal
from engine.ruleset.lookup import ruleset_named
from engine.world.state import State


def may_hold(body: str, name: str) -> bool:
    """Whether the body might hold the name. It never says no wrongly, and saves decoding most bodies."""
    longest = max(findall(r"\w+", name_key(name)), key=len, default="")
    return longest in unicodedata.normalize("NFKC", body).casefold()


def erasure(state: State, old: str, typed: str, ever: Collection[str]) -> Replacement:
    """Returns the replacement that erases `old`. `ever` has the log's names that hold it or the new one."""
    ruleset = ruleset_named(state.ruleset)
    stem = without_figures(ruleset, old)
    new = tidy_name(tidy_name(typed, "new name").removesuffix(old.removeprefix(stem)), "new name")
    spellings = [each for each in ever if name_key(each) == name_key(stem)]
    listed = {*words_of_the_rules(state), *(each for each in ever if is_in_catalogue(ruleset, each))}
    is_punctuation = stem.isascii() and not any(map(str.isalnum, stem))
    if is_punctuation or name_key(stem) in map(name_key, listed):
        raise Refusal(OF_THE_RULES)
    change = Replacement(
        max([stem, *spellings], key=lambda e: e != name_key(e)), new, also=spellings, sparing=listed
    )
    if change.is_in(new):
        raise Refusal("The new name still has the old one in it. Choose another.")
    _require_free(state, change, ever, listed)
    # Refuses now what it would refuse later.
    change.in_struct(state)
    figures = {name for each in state.characters.values() for name in (*each.stats, *each.meters)}
    if figure_key(stem) in figures and not new.isidentifier():
        raise Refusal("That is also the name of a stat or a meter, so the new name must be a single word.")
    return change


def _require_free(state: State, change: Replacement, ever: Collection[str], listed: Collection[str]) -> None:
    """Refuses a new name that is taken, or that once was by something with no id to tell it apart."""
    present, with_ids = set(names_in(state)), {each.name for each in things_in(state) if each.id}
    for name in filter(change.is_in, present):
        becomes = change.in_text(name)
        taken = (*present, *listed, *(() if name in with_ids else ever))
        if becomes != name and name_key(becomes) in map(name_key, taken):
            raise Refusal("That new name is taken, or once was. Choose another.")


def erased_from(stored: str, change: Replacement) -> str:
    """Returns a stored body with the name replaced, and every other byte kept."""
    body: log.Body[Event] = log.read_body.as_stored(stored)
    plain = msgspec.json.decode(stored)
    changed = change.in_stored(body, plain)
    if changed == plain:
        return stored
    if isinstance(body.event, Rolled) and changed["event"]["address"] != plain["event"]["address"]:
        address = changed["event"]["address"]
        address["cause"] = READDRESSED + address["cause"].removeprefix(READDRESSED)
    text = log.encode(changed)
    try:
        log.read_body(text)
    except msgspec.ValidationError:
        raise Refusal(OF_THE_RULES) from None
    if skeleton(text) != skeleton(stored):
        raise Refusal("The log itself uses the old name or the new as a word of its own. Choose another.")
    return text
