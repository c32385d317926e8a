"""The moves of the body: a pace to keep, a sprint, a second wind, a load, a drink, and sleep."""

from collections.abc import Iterable, Sequence

from engine.durations import HOUR
from engine.moves.rule import MoveRule, Parameter
from engine.refusal import Refusal
from engine.rulesets.forge import countdowns, drink, exertion, house_rules, rolling
from engine.rulesets.forge.asks import Ask, modifiers_in
from engine.rulesets.forge.checks import MODIFIERS, RolledMove
from engine.rulesets.forge.exertion import ASLEEP, HIDING, LOAD, PRESS, SNEAKING, SPRINTING
from engine.rulesets.forge.free_acts import ALSO, UnrolledMove
from engine.rulesets.forge.pools import META, VITALITY
from engine.rulesets.forge.scales import KG, LB, PACE, SCALES, UNITS
from engine.rulesets.forge.scene import in_combat
from engine.rulesets.forge.skills import listed
from engine.rulesets.forge.standing import standing
from engine.rulesets.forge.targets import can_use
from engine.turn import Turn
from engine.world.character import Character
from engine.world.move import Argument, Move
from engine.world.state import State

SPRINT_ROUNDS, FULL_SLEEP = 5, 8 * HOUR
RESTING, WINDED = "getting a night's rest", "has had a second wind"


def require_peace(state: State, actor: Character, what: str) -> None:
    if in_combat(state, actor):
        raise Refusal(f"{what} must wait until the fight is over.")
    for each in standing(state, actor, "forbids"):
        raise Refusal(f"{what} must wait until {actor.name}'s {each.entry.name} is over.")


class Pace(UnrolledMove):
    name = "move"
    help = "Set a pace, and keep it up. " + house_rules.PACE.mark(
        "In combat, still is +40 and evasive −40, for you and against you."
    )
    aliases = ("pace",)
    shown = "Keep a pace:"
    parameters = (Parameter(PACE, "choice", "Pace", choices=tuple(SCALES[PACE])), ALSO)

    def perform(self, turn: Turn, actor: Character, move: Move) -> None:
        turn.succeed(actor)
        exertion.keep_pace(turn, actor, str(move.arguments[PACE]))


class Sprint(RolledMove):
    name = "sprint"
    help = "With Running, outside combat: half your roll is added to Speed for 5 rounds."
    parameters = (MODIFIERS,)

    def ask(self, state: State, actor: Character, move: Move) -> Ask:
        return modifiers_in(move).of(listed("running"))

    def vet(self, state: State, actor: Character, move: Move) -> None:
        super().vet(state, actor, move)
        require_peace(state, actor, "Running")
        if not (can_use(actor, "running") or modifiers_in(move).potluck):
            raise Refusal(f"{actor.name} has no Running skill.")

    def perform(self, turn: Turn, actor: Character, move: Move) -> None:
        rolled = rolling.attempt(turn, actor, self.ask(turn.state, actor, move), "Running")
        turn.conclude(actor, bool(rolled))
        if rolled:
            self._gain(turn, actor, rolled // 2)

    def _gain(self, turn: Turn, actor: Character, amount: int) -> None:
        for condition in SNEAKING, HIDING, SPRINTING:
            turn.lift(actor, condition)
        countdowns.start(turn, actor, SPRINTING, SPRINT_ROUNDS, amount)
        turn.narrate(f"{actor.name}'s Speed is {exertion.speed_of(turn.sheet(actor))}.", actor)


class SecondWind(Sprint):
    name = "breathe"
    help = "With Running, outside combat: get back half your roll in Vitality. " + (
        house_rules.SECOND_WIND.mark("Once between rests.")
    )
    aliases = ("second wind",)
    shown = "Get your second wind"

    def vet(self, state: State, actor: Character, move: Move) -> None:
        super().vet(state, actor, move)
        if actor.meters[VITALITY].is_full:
            raise Refusal(f"{actor.name} is not tired.")
        if WINDED in actor.marks:
            raise Refusal(f"{actor.name} has had a second wind. Rest until Vitality is full for another.")

    def _gain(self, turn: Turn, actor: Character, amount: int) -> None:
        turn.change(actor, VITALITY, amount)
        turn.mark(actor, WINDED, True)


class Carry(UnrolledMove):
    name = "carry"
    help = "Take up a load; 0 puts it down. " + house_rules.LOADS.mark(
        "Each pound or half kilogram too many costs 1 Vitality a unit."
    )
    parameters = (
        Parameter("pounds", "number", "Weight", bounds=(0, 10_000)),
        Parameter(
            "unit",
            "choice",
            "In pounds, unless you say",
            False,
            tuple(UNITS),
            whole=True,
            usual=LB,
            synonyms=tuple(UNITS.items()),
        ),
        ALSO,
        Parameter("text", "text", "Of what"),
    )
    burden = LOAD

    def perform(self, turn: Turn, actor: Character, move: Move) -> None:
        turn.succeed(actor)
        turn.lift(actor, HIDING)
        exertion.bear(turn, actor, self.burden, move.number("pounds"), _unit(move))

    def warnings(self, state: State, actor: Character, move: Move) -> Iterable[str]:
        most = exertion.limit(actor, self.burden, _unit(move))
        if move.number("pounds") > most:
            yield f"That is more than {actor.name}'s {most:g} {_unit(move)}, and will cost Vitality."

    def offered(self, state: State, actor: Character, parameter: Parameter) -> Sequence[Argument] | None:
        return (LB, KG) if parameter.name == "unit" else None


def _unit(move: Move) -> str:
    return UNITS[str(move.arguments.get("unit", LB))]


class Press(Carry):
    name = "press"
    help = "Hold a weight overhead; 0 drops it. Past a round, or PS × 20 lb, it costs 1 Vitality a round."
    aliases = ("lift",)
    burden = PRESS


class Drink(UnrolledMove):
    name = "drink"
    help = house_rules.DRINK.mark("Each drink is −10 on every target, past what PE soaks up, for an hour.")
    parameters = (
        Parameter(
            "drinks", "number", "How many", required=False, bounds=(1, drink.MOST), usual=1, shown="{} times"
        ),
        ALSO,
    )

    def perform(self, turn: Turn, actor: Character, move: Move) -> None:
        turn.succeed(actor)
        drink.swallow(turn, actor, int(move.arguments.get("drinks", 1)))


class Sleep(MoveRule):
    name = "sleep"
    help = house_rules.REGAIN.mark("Eight hours fill Vitality and Meta, unless an action or wound wakes you.")

    def vet(self, state: State, actor: Character, move: Move) -> None:
        require_peace(state, actor, "Sleep")

    def perform(self, turn: Turn, actor: Character, move: Move) -> None:
        turn.succeed(actor)
        turn.apply(actor, ASLEEP)
        time_sleep(turn, turn.sheet(actor))


def time_sleep(turn: Turn, character: Character) -> None:
    if character.has(ASLEEP) and not character.has(RESTING) and not character.is_out:
        countdowns.start(turn, character, RESTING, FULL_SLEEP, 1)


def finish_sleep(turn: Turn, character: Character) -> None:
    if countdowns.running_out(character, RESTING) and not character.is_out:
        for pool in map(character.meter, (VITALITY, META)):
            if not pool.is_full:
                turn.set_meter(character, pool.name, pool.maximum)
        turn.mark(character, WINDED, None)
        if ASLEEP in character.conditions and character.conditions[ASLEEP].rounds is None:
            turn.lift(character, ASLEEP)
