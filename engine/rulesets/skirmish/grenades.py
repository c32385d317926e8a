"""Throwing a grenade."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from engine.consequence import ChangeItems
from engine.events.ruling import Blow
from engine.moves.rule import Parameter
from engine.refusal import Refusal
from engine.rulesets.skirmish import house_rules as house
from engine.rulesets.skirmish import noise
from engine.rulesets.skirmish.attacks import TARGET, Attack
from engine.rulesets.skirmish.blasts import caught, go_off, warn_of_blast
from engine.rulesets.skirmish.checks import acting, attempt, beat, odds_of
from engine.rulesets.skirmish.conditions import BLINDED
from engine.rulesets.skirmish.goods import Grenade, carried, good_called
from engine.rulesets.skirmish.on_a_grid import require_sight
from engine.rulesets.skirmish.ranges import range_between, skill_at
from engine.rulesets.skirmish.sides import ALLY, are_hostile, give_away
from engine.turn import Turn
from engine.world.character import Character
from engine.world.move import Argument, Move
from engine.world.room import Range
from engine.world.state import State

ITEM = Parameter("item", "item", "Grenade")


class Throw(Attack):
    name = "throw"
    help = (
        "Throw a grenade, at close or medium range. It reaches those who are hunkered down. "
        + house.BLASTS.mark("A miss harms nobody.")
    )
    aliases = ("lob", "toss")
    parameters = (ITEM, Parameter(TARGET.name, "character", TARGET.help, word="at"), ALLY)

    def is_harmless(self, move: Move) -> bool:
        return _grenade(move).effect == "smoke"

    def vet(self, state: State, actor: Character, move: Move) -> None:
        super().vet(state, actor, move)
        grenade, target, distance = _grenade(move), _target(state, move), _distance(state, actor, move)
        require_sight(state, actor, target)
        if not (grenade.accuracy(distance) or (self.is_harmless(move) and distance in ("close", "medium"))):
            raise Refusal(f"{target.name} is at {distance} range, which is too far to throw.")

    def attack(self, turn: Turn, actor: Character, move: Move) -> bool:
        grenade = _grenade(move)
        target = _target(turn.state, move)
        distance = _distance(turn.state, actor, move)
        give_away(turn, actor)
        turn.narrate(
            f"{actor.name} throws a {grenade.label} at {target.name} ({distance} range).",
            actor,
            target,
            blow=Blow("attack", (target.id,), actor.id, grenade.label, "throw"),
        )
        turn.do(ChangeItems(actor.id, grenade.name, -1))
        if self.is_harmless(move):
            lands = turn.verdict is not False
        else:
            lands = attempt(turn, actor, skill_at(distance), "throw", beat(grenade.accuracy(distance)))
        if lands:
            go_off(turn, grenade, caught(turn.state, turn.sheet(actor), grenade, turn.sheet(target)))
        else:
            wide = house.BLASTS.mark(f"{actor.name}'s {grenade.label} lands wide, and harms nobody.")
            turn.narrate(wide, actor, blow=Blow("miss"))
        if not self.is_harmless(move):
            noise.make_noise(turn, actor.room, noise.EXPLOSION)
        return lands

    def odds(self, state: State, actor: Character, move: Move) -> Fraction:
        if actor.has(BLINDED) or self.is_harmless(move):
            return Fraction(self.is_harmless(move))
        distance = _distance(state, actor, move)
        return odds_of(beat(_grenade(move).accuracy(distance)), acting(actor, skill_at(distance)))

    def warnings(self, state: State, actor: Character, move: Move) -> Iterable[str]:
        yield from super().warnings(state, actor, move)
        if not self.is_harmless(move):
            yield from warn_of_blast(actor, caught(state, actor, _grenade(move), _target(state, move))[1:])

    def offered(self, state: State, actor: Character, parameter: Parameter) -> Sequence[Argument] | None:
        if parameter.name != TARGET.name:
            return super().offered(state, actor, parameter)
        has_smoke = any(each.effect == "smoke" for each in carried(actor, Grenade))
        return [*(super().offered(state, actor, TARGET) or ()), *([actor.id] if has_smoke else [])]


def _grenade(move: Move) -> Grenade:
    good = good_called(str(move.arguments[ITEM.name]))
    if not isinstance(good, Grenade):
        raise Refusal(
            f"The {good.label} is not a grenade. Describe the throw in words, for the GM to rule on."
        )
    return good


def _target(state: State, move: Move) -> Character:
    return state.character(move.number(TARGET.name))


def _distance(state: State, actor: Character, move: Move) -> Range:
    target = _target(state, move)
    at_our_feet = _grenade(move).effect == "smoke" and not (are_hostile(actor, target) or actor.at)
    return "close" if at_our_feet else range_between(state, actor, target)
