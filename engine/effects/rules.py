"""How entries work in a ruleset. It may subclass `EffectRules`, to add primitives or change the roll."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar

from msgspec import Struct

from engine.consequence import Amount
from engine.effects import rolls
from engine.effects.situation import Situation
from engine.mechanics.sides import are_foes, company
from engine.names import name_key
from engine.plugins import Plugin, plugin_named
from engine.world.character import Character
from engine.world.entry import TARGET, USER, Entry, Special, Use
from engine.world.state import State

if TYPE_CHECKING:
    from engine.effects.play import Play

Group = Callable[["Play"], Sequence[Character]]


class Verb(Struct, frozen=True):
    """`run` is given all whom the effect is on. A passive has none: the ruleset looks for it when it counts.

    `words` are those that may follow it, or None for any.
    """

    help: str
    run: Callable[[Play, Sequence[Character], Special], None] | None = None
    words: tuple[str, ...] | None = ()
    needs_amount: bool = False


def _side(foes: bool) -> Group:
    return lambda play: [
        each for each in company(play.turn.state, play.user) if are_foes(play.user, each) == foes
    ]


class EffectRules:
    kinds: ClassVar[tuple[str, ...]] = ("move", "ability", "item", "spell")
    groups: ClassVar[Mapping[str, Group]] = {
        USER: lambda play: [play.user],
        TARGET: lambda play: play.targets,
        "allies": _side(foes=False),
        "foes": _side(foes=True),
        "others": lambda play: company(play.turn.state, play.user),
    }
    verbs: ClassVar[Mapping[str, Verb]] = {}
    passives: ClassVar[Mapping[str, Verb]] = {}
    # What an "if" may name, besides the entry's own tags and anyone's conditions and traits.
    tags: ClassVar[frozenset[str]] = frozenset({"critical"})
    # The words that may come before any name in an "if".
    subjects: ClassVar[tuple[str, ...]] = (USER, TARGET)
    # What a formula may read after an @, besides sheets and the scene.
    numbers: ClassVar[frozenset[str]] = frozenset({"amount", "total", "natural", "margin", "dealt"})

    @property
    def catalogue(self) -> Mapping[str, Entry]:
        """The ruleset's own entries, by `name_key`."""
        return {}

    def entries(self, state: State) -> Mapping[str, Entry]:
        """Every entry of this campaign, by `name_key`. All lookups go through here."""
        own = state.own.all_entries
        return {**self.catalogue, **own} if own else self.catalogue

    def held(self, state: State, character: Character) -> Sequence[Entry]:
        """The entries that work for the character just now, other than the moves that everyone has."""
        entries = self.entries(state)
        keys = dict.fromkeys([*character.traits, *map(name_key, character.items)])
        return [entries[key] for key in keys if key in entries]

    def seen(self, state: State, situation: Situation) -> Situation:
        """With whatever tags and numbers the ruleset derives from the state."""
        return situation

    def is_own_roll(self, roll: str) -> bool:
        """Whether this is one of the ruleset's own rolls, such as a stat's name, and not dice."""
        return False

    def vet(self, state: State, entry: Entry, situation: Situation) -> None:
        """Refuses a use for a reason of the ruleset's own."""

    def roll(self, play: Play, use: Use) -> bool:
        """It may leave the tag "critical", and the numbers "total", "natural" and "margin"."""
        return rolls.roll(play, use)

    def odds(self, state: State, entry: Entry, use: Use, situation: Situation) -> Fraction | None:
        return rolls.odds(state, use, self.seen(state, situation))

    def amount(self, play: Play, amount: Amount, purpose: str) -> int:
        """Throws any dice in an effect's amount."""
        return play.turn.amount(amount, purpose, play.user, play.turn.audience)

    def fuse(self, play: Play, rounds: Amount) -> Amount:
        """The length of a timer that an effect starts. Dice left in it are thrown by the timer."""
        return rounds

    def harm(self, play: Play, victim: Character, meter: str, amount: int) -> None:
        """An effect takes this much from a meter of someone other than the user."""
        play.turn.hit(play.user, victim, meter, amount, *play.entry.tags)

    def spawned(self, play: Play, npc: Character) -> None:
        """Runs once a spawned NPC is on the scene."""

    def used(self, play: Play, succeeded: bool) -> None:
        """Runs after a use's effects."""


class HasEffects(Plugin):
    """The part of a ruleset that says how entries work."""

    effects: ClassVar[EffectRules] = EffectRules()


def rules_of(state: State) -> EffectRules:
    return plugin_named(state.ruleset, HasEffects).effects
