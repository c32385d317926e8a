"""A catalogue entry and its primitives. They are stored in events, so names and defaults never change."""

from collections.abc import Iterable, Iterator
from typing import Final, Literal

from msgspec import Struct

from engine.consequence import Amount, Consequence

USER: Final = "self"
TARGET: Final = "target"
Needs = Literal["at_least", "at_most", "over"]
Aim = Literal["nobody", "anyone", "foe", "ally"]


class _Effect(Struct, frozen=True, omit_defaults=True, tag_field="kind", kw_only=True):
    """`on` names a group of the ruleset's `EffectRules`. It passes over those for whom `when` is not so."""

    on: str = USER
    when: tuple[str, ...] = ()


class Do(_Effect, frozen=True, tag="do"):
    """A consequence, whose "self" is each of `on` in turn. Its amount is rolled once for them all."""

    consequence: Consequence


class Save(_Effect, frozen=True, tag="save"):
    """Each of `on` rolls, and is then the target of what follows."""

    roll: str
    against: str
    failure: "tuple[Effect, ...]" = ()
    success: "tuple[Effect, ...]" = ()


class Later(_Effect, frozen=True, tag="later"):
    """A timer, named after the entry."""

    rounds: Amount
    then: "tuple[Effect, ...]" = ()


class Spawn(_Effect, frozen=True, tag="spawn"):
    """NPCs on the user's side. `figures` are their stats, and the maximums of their meters."""

    name: str
    count: Amount = 1
    figures: dict[str, int] = {}


class Remind(_Effect, frozen=True, tag="remind"):
    """Hands the rest to the GM. With no text, the entry's own serves. `[[FORMULA]]` is worked out."""

    text: str = ""


class Special(_Effect, frozen=True, tag="special"):
    """One of the ruleset's own verbs or passives, typed `[GROUP] VERB [AMOUNT] [WORDS] [for ROUNDS]`."""

    verb: str
    amount: Amount | None = None
    words: tuple[str, ...] = ()
    rounds: Amount | None = None
    then: "tuple[Effect, ...]" = ()


Effect = Do | Save | Later | Spawn | Remind | Special


class Cost(Struct, frozen=True, omit_defaults=True):
    """`name` is a meter, an item or "money"."""

    name: str
    amount: Amount = 1


class Use(Struct, frozen=True, omit_defaults=True):
    """With nothing to roll, or nothing to roll `against`, it succeeds.

    Dice that show `critical_on` or better succeed whatever the total, and add `critical` to `success`.
    """

    aim: Aim = "nobody"
    targets: int = 1
    costs: tuple[Cost, ...] = ()
    roll: str = ""
    against: str = ""
    needs: Needs = "at_least"
    critical_on: int | None = None
    success: tuple[Effect, ...] = ()
    failure: tuple[Effect, ...] = ()
    critical: tuple[Effect, ...] = ()

    @property
    def effects(self) -> Iterator[Effect]:
        return every((*self.success, *self.failure, *self.critical))


class Entry(Struct, frozen=True, omit_defaults=True):
    """Everyone has an entry of the kind "move". Any other is had as an item or a trait of the same name.

    `passives` hold for whoever has it, and `lasting` for whoever is under a condition of its name.
    """

    name: str
    kind: str = "move"
    text: str = ""
    # Where the rules list it, such as a checklist's id.
    source: str = ""
    tags: tuple[str, ...] = ()
    figures: dict[str, int] = {}
    use: Use | None = None
    passives: tuple[Special, ...] = ()
    lasting: tuple[Special, ...] = ()

    @property
    def needs_gm(self) -> bool:
        return self.use is not None and any(isinstance(each, Remind) for each in self.use.effects)


def every(effects: Iterable[Effect]) -> Iterator[Effect]:
    """These, and all that they hold."""
    for effect in effects:
        yield effect
        if isinstance(effect, Save):
            yield from every((*effect.failure, *effect.success))
        elif isinstance(effect, Later | Special):
            yield from every(effect.then)
