"""A roll that the GM calls for, made as one of the game's own so that advantage and bonuses count."""

import re

from msgspec.structs import replace

from engine.effects import rolls
from engine.effects.play import Play
from engine.effects.rules import rules_of
from engine.effects.sway import BARE_SAVE
from engine.effects.triggers import fire_for
from engine.effects.using import tags_of
from engine.events.turn import Target
from engine.names import name_key
from engine.turn import Turn
from engine.world.character import Character
from engine.world.entry import ROLL, Entry, Use
from engine.world.state import State

_WITH_A_BONUS = re.compile(r"[0-9]*d[0-9]+\+@(\w+)(.*)")


def roll_named(state: State, typed: str) -> Entry | None:
    """The check or save of this name, whose first word may be spelt out or cut short."""
    first, _, rest = name_key(typed).partition(" ")
    for entry in _plain_rolls(state) if len(first) > 2 else ():
        own, _, own_rest = name_key(entry.name).partition(" ")
        if rest == own_rest and (first == own or (rest and (first.startswith(own) or own.startswith(first)))):
            return entry
    return None


def roll_example(state: State) -> str:
    """What a GM might type for a roll. In a pack with named rolls, a stat may be a score and not a bonus."""
    named = _plain_rolls(state) if state.own.pack else []
    return name_key(named[0].name) if named else "1d20+@dex"


def as_the_games_own(turn: Turn, character: Character, notation: str, purpose: str) -> Play | None:
    """The roll as a use of an entry, or None if it is nothing that the game has."""
    state, bare = turn.state, notation.replace(" ", "").lower()
    if entry := roll_named(state, notation):
        return Play(turn, entry, character.id, tags=tags_of(entry))
    m = _WITH_A_BONUS.fullmatch(bare)
    if m and m[1] not in character.numbers and (entry := roll_named(state, m[1].replace("_", " "))):
        return _rolling(turn, character, entry, _dice_of(entry) + m[2], tags_of(entry))
    # Only a pack's rolls are taken for bare dice. A GM's own game may mean anything by them.
    is_a_save = bool(re.search(r"\bsav(e|ing)", purpose, re.I))
    kind, known = "save" if is_a_save else "check", _plain_rolls(state) if state.own.pack else []
    alike = [e for e in known if kind in e.tags and _first_dice(_dice_of(e)) == _first_dice(bare)]
    titled = roll_named(state, purpose) if known else None
    if entry := next((each for each in (titled, *alike) if each and _dice_of(each) == bare), None):
        return Play(turn, entry, character.id, tags=tags_of(entry))
    return _rolling(turn, character, Entry(purpose), notation, {kind, BARE_SAVE}) if alike else None


def make_roll(play: Play, purpose: str, target: Target | None) -> bool | None:
    """Whether it succeeded, or None with nothing to roll against."""
    use = replace(play.entry.use or Use(), needs=target.needs if target else "at_least")
    succeeded = rolls.throw(play, use, purpose, target)
    fire_for(play, "on roll")
    return succeeded if target else None


def _plain_rolls(state: State) -> list[Entry]:
    """Entries that are a roll and no more."""
    rules = rules_of(state)
    every = (*rules.of_kind(state, ROLL), *rules.of_kind(state, "move"))
    return [
        e for e in every if (dice := _dice_of(e)) and e.use == Use(roll=dice) and not rules.is_own_roll(dice)
    ]


def _dice_of(entry: Entry) -> str:
    return entry.use.roll if entry.use else ""


def _first_dice(notation: str) -> str:
    dice = re.split(r"[-+]", notation)[0]
    return f"1{dice}" if dice.startswith("d") else dice


def _rolling(turn: Turn, character: Character, entry: Entry, notation: str, tags: set[str]) -> Play:
    return Play(turn, replace(entry, use=Use(roll=notation)), character.id, tags=tags)
