"""A character and its sheet."""

from msgspec import Struct

from engine.dice.outcome import Modifier
from engine.names import did_you_mean, figure_key, name_key
from engine.refusal import Refusal
from engine.world.audience import EVERYONE, GM_ONLY, Audience, only
from engine.world.condition import Condition
from engine.world.meter import Meter
from engine.world.pick import Pick
from engine.world.prose import Digest
from engine.world.scene import MAIN_SCENE
from engine.world.trait import Trait
from engine.world.value import OptionValue
from engine.world.wording import Derived

# The mark of an NPC who is on the party's side.
ALLY = "ally"
# The stat that says how many squares wide a token is.
SQUARES = "squares"


class Character(Struct, frozen=True, omit_defaults=True):
    id: int
    name: str
    member: int | None = None
    audience: Audience = None
    stats: dict[str, int] = {}
    portrait: str | None = None
    retired: bool = False
    # A player's character that no member plays yet.
    unclaimed: bool = False
    # An NPC that nobody sees, even in the same room.
    hidden: bool = False
    scene: int = MAIN_SCENE.id
    room: int | None = None
    meters: dict[str, Meter] = {}
    conditions: dict[str, Condition] = {}
    items: dict[str, int] = {}
    money: int = 0
    traits: dict[str, Trait] = {}
    details: dict[str, str] = {}
    reactions: dict[str, str] = {}
    reactions_prose: Digest | None = None
    # A ruleset's own values that go wherever the sheet goes, such as the weapon in hand.
    marks: dict[str, OptionValue] = {}
    # As of the last turn published. It is for telling the past, and no rule reads it.
    derived: Derived = Derived()
    # The top left square of its token, if its room has a grid.
    at: str = ""
    # Only on the outline that players get of an NPC whose numbers are hidden: the word for its health.
    health: str | None = None
    picks: tuple[Pick, ...] = ()

    @property
    def is_npc(self) -> bool:
        return self.member is None and not self.unclaimed

    @property
    def is_unseen(self) -> bool:
        """Hidden, or on a grid where no player can see it. Nothing that players get may hang on it."""
        return self.hidden or (self.audience == GM_ONLY and bool(self.at) and self.is_npc)

    @property
    def confidants(self) -> tuple[int, ...]:
        """The audience of the character's secrets: its player, and whoever comes to play it."""
        return () if self.is_npc else only([self.member, -self.id])

    @property
    def listed_to(self) -> Audience:
        """Who knows that it is in the game, who plays it and whether it has acted, though it be far away."""
        return self.audience if self.is_npc else EVERYONE

    @property
    def first_meter(self) -> Meter | None:
        """The meter that stands for life wherever no ruleset is asked."""
        return next(iter(self.meters.values()), None)

    @property
    def stopped_by(self) -> Condition | None:
        """The condition that keeps the character from acting, if any."""
        return next((each for each in self.conditions.values() if each.stops and not each.waiting), None)

    @property
    def is_out(self) -> bool:
        # Rules ask this of a whole room at a time, and `any` takes four times as long as a loop.
        for each in self.conditions.values():  # noqa: SIM110
            if each.final:
                return True
        return False

    @property
    def is_down(self) -> bool:
        """Out of play, or stopped by something that will not wear off."""
        return any(each.final or (each.stops and not each.wears_off) for each in self.conditions.values())

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        """The modifiers of the traits that are always on, and of the conditions in force."""
        traits = [Modifier(each.name, each.modifier) for each in self.traits.values() if each.always]
        effects = [
            Modifier(each.name, each.modifier) for each in self.conditions.values() if not each.waiting
        ]
        return tuple(each for each in traits + effects if each.amount)

    @property
    def numbers(self) -> dict[str, int]:
        """What a roll can read after an @."""
        if not (self.meters or self.traits):
            return self.stats
        skills = {figure_key(key): each.modifier for key, each in self.traits.items() if not each.always}
        return skills | {name: each.value for name, each in self.meters.items()} | self.stats

    @property
    def listed_stats(self) -> dict[str, int]:
        """An outline lists none. Its one stat is for drawing its token."""
        return self.stats if self.health is None else {}

    def has(self, condition: str) -> bool:
        return name_key(condition) in self.conditions

    def meter(self, name: str) -> Meter:
        if meter := self.meters.get(name) or self.meters.get(figure_key(name)):
            return meter
        raise Refusal(f"{self.name} has no meter “{name.strip()}”.{did_you_mean(name, self.meters)}")

    def stat(self, name: str) -> int:
        if figure_key(name) not in self.stats:
            raise Refusal(f"{self.name} has no stat “{name}”.{did_you_mean(name, self.stats)}")
        return self.stats[figure_key(name)]
