"""How entries work in a ruleset. It may subclass `EffectRules`, to add primitives or change the roll."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from msgspec import Struct

from engine.consequence import TARGET, USER, Amount
from engine.effects import rolls
from engine.effects.situation import Situation
from engine.effects.verb import Verb
from engine.mechanics.sides import are_foes, company
from engine.names import name_key
from engine.plugins import Plugin, plugin_named
from engine.world.character import Character
from engine.world.entry import Entry, Use
from engine.world.state import State

if TYPE_CHECKING:
    from engine.effects.play import Play

Group = Callable[["Play"], Sequence[Character]]


class Passive(Struct, frozen=True):
    """A standing effect. `words` are those that may follow it, or None for any."""

    help: str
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
    passives: ClassVar[Mapping[str, Passive]] = {}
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

    def life_meter(self, character: Character) -> str | None:
        """The meter whose every loss is harm."""
        return next(iter(character.meters), None)

    def harm(self, play: Play, victim: Character, meter: str, amount: int) -> None:
        """An effect takes this much from a meter of someone other than the user."""
        play.turn.hit(play.user, victim, meter, amount, *play.entry.tags)

    def spawned(self, play: Play, npc: Character, beside: Character) -> None:
        """Runs once a summoned NPC is on the scene."""

    def used(self, play: Play, succeeded: bool) -> None:
        """Runs after a use's effects."""


class HasEffects(Plugin):
    """The part of a ruleset that says how entries work, and which verbs there are."""

    effects: ClassVar[EffectRules] = EffectRules()
    core_verbs: ClassVar[tuple[Verb, ...]]
    # One with the name of a core verb takes its place.
    own_verbs: ClassVar[tuple[Verb, ...]] = ()

    @cached_property
    def verbs(self) -> Mapping[str, Verb]:
        return {each.name: each for each in (*self.core_verbs, *self.own_verbs)}


def rules_of(state: State) -> EffectRules:
    return plugin_named(state.ruleset, HasEffects).effects


def verbs_of(state: State) -> Mapping[str, Verb]:
    return plugin_named(state.ruleset, HasEffects).verbs
