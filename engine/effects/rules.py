"""How entries work in a ruleset. It may subclass `EffectRules`, to add primitives or change the roll."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from engine.consequence import SOURCE, TARGET, USER, Amount, Consequence
from engine.effects import rolls
from engine.effects.situation import Situation
from engine.effects.standing import CORE_PASSIVES, Passive, Standing
from engine.effects.verb import Verb
from engine.mechanics.sides import are_foes, company
from engine.names import name_key
from engine.plugins import Plugin, plugin_named
from engine.squares import FEET, Square
from engine.turn import Turn
from engine.turn.interrupts import ProposedHit
from engine.world.character import Character
from engine.world.entry import Entry, Use, called
from engine.world.entry_layers import EntryLayers
from engine.world.pack import pack_of
from engine.world.state import State

if TYPE_CHECKING:
    from engine.effects.play import Play

Group = Callable[["Play"], Sequence[Character]]
# After how many steps something befalls a walker, and what.
Hazard = tuple[int, Callable[[Turn], None]]
USUAL_SPEED = 30


def _side(foes: bool) -> Group:
    return lambda play: [
        each for each in company(play.turn.state, play.user) if are_foes(play.user, each) == foes
    ]


def _auras(entries: Iterable[Entry]) -> set[str]:
    return {rule.verb for each in entries for rule in (*each.passives, *each.lasting) if rule.on != USER}


class EffectRules:
    kinds: ClassVar[tuple[str, ...]] = ("move", "ability", "item", "spell")
    groups: ClassVar[Mapping[str, Group]] = {
        USER: lambda play: [play.user],
        TARGET: lambda play: play.targets,
        "allies": _side(foes=False),
        "foes": _side(foes=True),
        "others": lambda play: company(play.turn.state, play.user),
        SOURCE: lambda play: [play.source] if play.source else [],
    }
    passives: ClassVar[Mapping[str, Passive]] = CORE_PASSIVES
    # What an "if" may name, besides the entry's own tags and anyone's conditions and traits.
    tags: ClassVar[frozenset[str]] = frozenset(
        {"critical", "fumble", "save", "half", "hit", "miss", "felled", "foiled", "long range", "at range"}
        | {"expired", "spread", "walking", "lent", "used", *rolls.EDGES.values()}
    )
    # The words that may come before any name in an "if".
    subjects: ClassVar[tuple[str, ...]] = (USER, TARGET, SOURCE, "against", "after", "order", "way", "newly")
    # What a formula may read after an @, besides sheets and the scene.
    numbers: ClassVar[frozenset[str]] = frozenset(
        {
            "amount",
            "total",
            "natural",
            "margin",
            "dealt",
            "excess",
            "power",
            "above",
            "distance",
            "tops",
            "shortfall",
            "rounds_left",
            "attempted",
        }
    )
    # Whether the ruleset says how far things go, so that on a grid no entry closes in by its figures.
    has_own_ranges: ClassVar[bool] = False

    @property
    def catalogue(self) -> Mapping[str, Entry]:
        """The ruleset's own entries, by `name_key`."""
        return {}

    def entries(self, state: State) -> Mapping[str, Entry]:
        """Every entry of this campaign, by `name_key`. All lookups go through here."""
        own = state.own
        return (
            EntryLayers(state, self.catalogue)
            if own.pack or own.entries or own.hidden_entries
            else self.catalogue
        )

    def of_kind(self, state: State, kind: str) -> list[Entry]:
        """The GM's and the pack's entries of one kind."""
        if not (state.own.pack or state.own.entries or state.own.hidden_entries):
            return []
        layers = EntryLayers(state)
        return [layers[key] for key in layers.keys_of(kind)]

    def knows_tag(self, state: State, tag: str) -> bool:
        """Whether any entry that was added to the ruleset's has this name or this tag."""
        layers = state.own.all_entries, pack_of(state).listing
        return any(tag == called(key) or tag in layer[key].tags for layer in layers for key in layer)

    def held(self, state: State, character: Character) -> Sequence[Entry]:
        """The entries that work for the character just now, other than the moves that everyone has."""
        entries = self.entries(state)
        keys = dict.fromkeys([*character.traits, *map(name_key, character.items)])
        return [entries[key] for key in keys if key in entries]

    def under(self, state: State, character: Character) -> Sequence[Entry]:
        """The entries whose lasting effects are on the character."""
        entries = self.entries(state)
        return [entries[name] for name in character.conditions if name in entries]

    def holds_by_sheet(self, state: State, character: Character) -> bool:
        """Whether `held` and `under` read only this sheet and the entries, so that they can be kept."""
        return False

    def aura_bearers(self, state: State, verb: str) -> Iterable[Character]:
        """All who might give this passive to their neighbours."""
        added = *state.own.all_entries.values(), *pack_of(state).with_auras
        has_auras = verb in self._listed_auras or verb in _auras(added)
        return state.characters.values() if has_auras else ()

    @cached_property
    def _listed_auras(self) -> set[str]:
        return _auras(self.catalogue.values())

    def reaches(self, group: str, holder: Character, other: Character) -> bool:
        """Whether a passive on this group is on someone of its holder's company."""
        return not holder.is_down and group in ("others", "foes" if are_foes(holder, other) else "allies")

    def as_seen_by(self, state: State, standing: Standing, situation: Situation) -> Situation:
        """With whatever tags and numbers belong to this one passive."""
        return situation

    def triggered(self, play: Play, standing: Standing, after: Iterable[str]) -> bool:
        """Whether a trigger may fire. It may first add to the play, given the tags of what it comes after."""
        play.tags.update(f"after {each}" for each in after if not each.startswith("after "))
        return True

    def seen(self, state: State, situation: Situation) -> Situation:
        """With whatever tags and numbers the ruleset derives from the state."""
        return situation

    def is_own_roll(self, roll: str) -> bool:
        """Whether this is one of the ruleset's own rolls, such as a stat's name, and not dice."""
        return False

    def vet(self, state: State, entry: Entry, situation: Situation) -> None:
        """Refuses a use for a reason of the ruleset's own."""

    def pay(self, play: Play, price: Consequence) -> None:
        """Pays one of an entry's costs."""
        play.turn.do(price)

    def roll(self, play: Play, use: Use) -> bool:
        """It may leave the tag "critical", and the numbers "total", "natural" and "margin"."""
        return rolls.roll(play, use)

    def odds(self, state: State, entry: Entry, use: Use, situation: Situation) -> Fraction | None:
        return rolls.odds(state, use, self.seen(state, situation))

    def amount(self, play: Play, amount: Amount, purpose: str) -> int:
        """Throws any dice in an effect's amount."""
        return play.turn.amount(amount, purpose, play.user, play.turn.audience)

    def timer_length(self, play: Play, rounds: Amount) -> Amount:
        """The length of a timer that an effect starts. Dice left in it are thrown by the timer."""
        return rounds

    def life_meter(self, character: Character) -> str | None:
        """The meter whose every loss is harm."""
        return next(iter(character.meters), None)

    def harm(self, play: Play, victim: Character, meter: str, amount: int) -> None:
        """An effect takes this much from a meter of someone other than the user."""
        hit = ProposedHit(play.user_id, victim.id, meter, amount, frozenset(play.entry.tags))
        play.numbers["dealt"] = play.turn.deal(hit) or 0

    def wounded(self, turn: Turn, victim: Character, amount: int) -> None:
        """Runs once harm has landed, before the victim's triggers."""

    def spawned(self, play: Play, npc: Character, beside: Character) -> None:
        """Runs once a summoned NPC is on the scene."""

    def spent(self, play: Play) -> None:
        """Runs after a use's effects, before any trigger."""

    def used(self, play: Play, succeeded: bool) -> None:
        """Runs after a use's effects and "on success", and before "on use"."""

    def speed(self, state: State, character: Character) -> int:
        """The squares of a grid that the character may walk in a turn. The stat is in feet."""
        return max(character.stats.get("speed", USUAL_SPEED), 0) // FEET

    def sets_out(self, turn: Turn, character: Character) -> bool:
        """Runs before a token walks. False keeps it where it is."""
        return True

    def hazards(self, state: State, character: Character, squares: Sequence[Square]) -> Iterable[Hazard]:
        """What lies in wait along a token's way."""
        return ()

    def walked(self, turn: Turn, character: Character, start: Square) -> None:
        """Runs when a token has ended its walk."""


class HasEffects(Plugin):
    """The part of a ruleset that says how entries work, and which verbs there are."""

    effects: ClassVar[EffectRules] = EffectRules()
    core_verbs: ClassVar[tuple[Verb, ...]]
    # One with the name of a core verb takes its place.
    own_consequences: ClassVar[tuple[Verb, ...]] = ()

    @cached_property
    def verbs(self) -> Mapping[str, Verb]:
        return {each.name: each for each in (*self.core_verbs, *self.own_consequences)}


def rules_of(state: State) -> EffectRules:
    return plugin_named(state.ruleset, HasEffects).effects


def verbs_of(state: State) -> Mapping[str, Verb]:
    return plugin_named(state.ruleset, HasEffects).verbs
