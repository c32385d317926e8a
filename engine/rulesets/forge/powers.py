"""The moves that start a power, work it and stop it."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import ClassVar

from engine.effects import using
from engine.effects.play import Play
from engine.effects.rules import rules_of
from engine.effects.situation import Situation
from engine.effects.verbs.tell_gm import remind
from engine.moves.rule import MoveRule, Parameter
from engine.names import name_key
from engine.refusal import Refusal
from engine.rulesets.forge import pools, reach, stealth, sustaining, treatments
from engine.rulesets.forge.asks import modifiers_in
from engine.rulesets.forge.checks import MODIFIERS, PURPOSE, RolledMove
from engine.rulesets.forge.entries import WITH
from engine.rulesets.forge.free_acts import ALSO, UnrolledMove
from engine.rulesets.forge.house_rules import POWER_COSTS
from engine.rulesets.forge.house_rules import POWERCYCLE as TOGGLING
from engine.rulesets.forge.pools import META
from engine.rulesets.forge.skills import listed
from engine.rulesets.forge.standing import USING, condition_of
from engine.turn import Turn
from engine.world.character import Character
from engine.world.entry import Entry, Use
from engine.world.move import Argument, Move
from engine.world.state import State

POWER = Parameter("power", "entry", "Power")
VICTIM = Parameter("target", "character", "On whom", shown="on {}")
AMOUNT = Parameter(
    "amount", "number", "Points or toggles", required=False, bounds=(1, 200), usual=1, shown="by {}"
)
POWERCYCLE = "powercycle"


def entry_named(state: State, move: Move) -> Entry:
    name = str(move.arguments[POWER.name])
    return rules_of(state).entries(state).get(name_key(name)) or Entry(name)


class UsePower(RolledMove):
    name = "use"
    help = "Start a power. Most cost 10 Meta, then 1 a round in combat or 1 a minute. " + POWER_COSTS.mark(
        "A failure costs the 10 too."
    )
    aliases: ClassVar[tuple[str, ...]] = ("activate", "start")
    parameters: ClassVar[tuple[Parameter, ...]] = (POWER, AMOUNT, MODIFIERS, PURPOSE)

    def vet(self, state: State, actor: Character, move: Move) -> None:
        entry, situation = entry_named(state, move), self._situation(state, actor, move)
        if entry.use is None:
            raise Refusal(f"{entry.name} is not started by itself. {entry.text}")
        if entry.use.aim == "nobody" and situation.target:
            raise Refusal(f"{entry.name} works on {actor.name} alone, so name nobody.")
        if situation.target and situation.target.id == actor.id:
            raise Refusal(f"Name someone else for {actor.name}'s {entry.name}.")
        using.vet(state, entry, situation)
        amount, meta = situation.numbers[AMOUNT.name], actor.meters[META].value
        most = (
            listed(entry.use.roll).total(actor)
            if "up to its target" in entry.tags
            else entry.figures.get("most")
        )
        if AMOUNT.name in move.arguments and "@amount" not in repr(entry.use):
            raise Refusal(f"{entry.name} takes no amount.")
        if most and amount > most:
            raise Refusal(f"{entry.name} goes up to {most}.")
        least = entry.figures.get("least_meta", 0) + (amount - 1) * entry.figures.get("meta_for_each_more", 0)
        if meta < least:
            raise Refusal(f"That takes {least} Meta, and {actor.name} has {meta}.")
        if situation.target:
            stealth.require_found(actor, situation.target)
        feet = reach.of_power(actor, entry)
        if feet is not None and reach.feet_apart(state, actor, modifiers_in(move)) > feet:
            raise Refusal(
                f"{actor.name}'s {entry.name} reaches {feet} feet. Get closer, and say so: “{feet} feet”."
            )

    def perform(self, turn: Turn, actor: Character, move: Move) -> None:
        seen = self._situation(turn.state, actor, move)
        victims = (seen.target.id,) if seen.target else ()
        using.use_entry(
            Play(turn, entry_named(turn.state, move), actor.id, victims, set(seen.tags), dict(seen.numbers))
        )

    def odds(self, state: State, actor: Character, move: Move) -> Fraction | None:
        entry = entry_named(state, move)
        return rules_of(state).odds(state, entry, entry.use or Use(), self._situation(state, actor, move))

    def warnings(self, state: State, actor: Character, move: Move) -> Iterable[str]:
        entry = entry_named(state, move)
        if actor.has(condition_of(entry)):
            yield f"{entry.name} is already up. A success replaces it."
        yield from treatments.warnings(actor)

    def needs_gm(self, state: State, actor: Character, move: Move) -> bool:
        return entry_named(state, move).needs_gm or super().needs_gm(state, actor, move)

    def offered(self, state: State, actor: Character, parameter: Parameter) -> Sequence[Argument] | None:
        return (
            [each.name for each in rules_of(state).held(state, actor) if each.use]
            if parameter is POWER
            else None
        )

    def _situation(self, state: State, actor: Character, move: Move) -> Situation:
        entry = entry_named(state, move)
        victim = state.characters.get(int(move.arguments.get(VICTIM.name, 0)))
        tags = frozenset({*entry.tags, WITH + str(move.arguments.get(MODIFIERS.name, ""))})
        return Situation(actor, victim, tags, {AMOUNT.name: int(move.arguments.get(AMOUNT.name, 1))})


class Afflict(UsePower):
    """It answers to "use" as well. It is a move apart so that the composer asks for the victim."""

    name = "afflict"
    shown = "Use"
    help = "Turn a mental power on someone, who rolls a mental defence. " + POWER_COSTS.mark(
        "It costs 10 Meta even if it fails."
    )
    aliases = ("use", *UsePower.aliases)
    parameters = (POWER, VICTIM, MODIFIERS, PURPOSE)

    def passes_over(self, state: State, actor: Character, target: Character) -> bool:
        return stealth.eludes(target, actor) or pools.is_incapacitated(target)

    def told(self, said: dict[str, str]) -> str:
        return f"use {said.pop(POWER.name)} on {said.pop(VICTIM.name)}"


class Stop(UnrolledMove):
    name = "stop"
    help = "End a power that you are keeping up. To do it for free, add “and stop chan” to a rolled move."
    aliases = ("end", "drop")
    parameters = (POWER, ALSO)

    def vet(self, state: State, actor: Character, move: Move) -> None:
        super().vet(state, actor, move)
        entry = entry_named(state, move)
        if not actor.has(condition_of(entry)):
            raise Refusal(f"{actor.name} is not using {entry.name}.")
        sustaining.require_breakable(entry)

    def perform(self, turn: Turn, actor: Character, move: Move) -> None:
        turn.succeed(actor)
        turn.lift(actor, condition_of(entry_named(turn.state, move)))


class Toggle(MoveRule):
    name = "toggle"
    help = TOGGLING.mark("With Powercycle up, switch the same device again: up to 6 times, at 1 Meta each.")
    parameters = (Parameter("times", "number", "How many times", bounds=(1, 6)),)

    def vet(self, state: State, actor: Character, move: Move) -> None:
        if not actor.has(USING + POWERCYCLE):
            raise Refusal(f"{actor.name} is not using Powercycle.")
        if move.number("times") > actor.meters[META].value:
            raise Refusal(f"Each toggle costs 1 Meta, and {actor.name} has {actor.meters[META].value}.")

    def perform(self, turn: Turn, actor: Character, move: Move) -> None:
        turn.succeed(actor)
        turn.change(actor, META, -move.number("times"))
        remind(turn, "Powercycle", "Say what the toggling does to the device.")

    def needs_gm(self, state: State, actor: Character, move: Move) -> bool:
        return True
