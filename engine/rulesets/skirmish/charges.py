"""Setting a charge, and what it does when its timer runs out."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import count

from engine.consequence import ChangeItems, Lock, StartTimer
from engine.mechanics.rooms import door_between, knows
from engine.moves.rule import MoveRule, Parameter
from engine.names import name_key
from engine.refusal import Refusal
from engine.rulesets.skirmish import house_rules as house
from engine.rulesets.skirmish import noise
from engine.rulesets.skirmish.checks import acting, attempt, odds_of, scene_target
from engine.rulesets.skirmish.exploration import take_time
from engine.rulesets.skirmish.goods import Charge, good_called
from engine.rulesets.skirmish.sides import ALLY, require_ally
from engine.rulesets.skirmish.wounds import wound
from engine.turn import Turn
from engine.world.audience import GM_ONLY
from engine.world.character import Character
from engine.world.move import Move
from engine.world.state import State
from engine.world.value import OptionValue

USUAL_TIMER = 2


class Plant(MoveRule):
    name = "plant"
    help = house.CHARGES.mark(
        "Set a charge, with a Technology check. It takes time, and its timer counts this turn as the first."
    )
    aliases = ("set",)
    parameters = (
        Parameter("item", "item", "Charge"),
        Parameter(
            "door", "room", "On the locked door to", required=False, word="on", shown="on the door to {}"
        ),
        Parameter(
            "timer",
            "number",
            f"Turns ({USUAL_TIMER} if not given)",
            False,
            bounds=(1, 10),
            word="timer",
            usual=USUAL_TIMER,
            shown="to go off in {} turns",
        ),
        ALLY,
    )
    rolls = True

    def vet(self, state: State, actor: Character, move: Move) -> None:
        require_ally(state, actor, move)
        _charge(move)
        if "door" in move.arguments:
            door = door_between(state, actor.room, move.number("door"))
            if door is None or not knows(actor, door):
                raise Refusal(f"{actor.name} knows no door that leads there from here.")
            if not door.locked:
                raise Refusal("That door is not locked.")

    def perform(self, turn: Turn, actor: Character, move: Move) -> None:
        charge = _charge(move)
        take_time(turn, actor)
        armed = attempt(turn, actor, "technology", "setting the charge", scene_target(turn.state, actor))
        turn.conclude(actor, armed)
        if not armed:
            return
        name, last_id = _free_name(turn.state, charge), turn.state.last_id
        turn.do(ChangeItems(actor.id, charge.name, -1))
        is_unseen = actor.is_npc and actor.audience == GM_ONLY
        turn.do(StartTimer(name, int(move.arguments.get("timer", USUAL_TIMER)), hidden=is_unseen))
        if turn.state.last_id != last_id:
            for key, value in (
                ("charge", charge.name),
                ("room", actor.room),
                ("door", move.arguments.get("door")),
            ):
                turn.remember(turn.state.last_id, key, value)

    def needs_gm(self, state: State, actor: Character, move: Move) -> bool:
        return not _charge(move).damage and "door" not in move.arguments

    def odds(self, state: State, actor: Character, move: Move) -> Fraction:
        return odds_of(scene_target(state, actor), acting(actor, "technology"))

    def warnings(self, state: State, actor: Character, move: Move) -> Iterable[str]:
        if damage := _charge(move).damage:
            yield house.CHARGES.mark(f"Everyone still in this room when it goes off takes {damage} damage.")
        elif "door" not in move.arguments:
            yield "You have named no door, so the GM will say what it opens."


def explode(turn: Turn, values: Mapping[str, OptionValue]) -> None:
    charge = good_called(str(values.get("charge", "")))
    room = int(values["room"]) if "room" in values else None
    if not isinstance(charge, Charge) or (room is not None and room not in turn.state.rooms):
        return
    # The timer of a charge that nobody saw planted is hidden, and its blast is not.
    planter = turn.state.characters.get(turn.subject or 0)
    with turn.about(turn.subject, turn.audience_in(planter.scene) if planter else turn.audience):
        _blow_up(turn, charge, room, values.get("door"))


def _blow_up(turn: Turn, charge: Charge, room: int | None, beyond: OptionValue | None) -> None:
    told = f"The {charge.label} goes off."
    turn.narrate(house.CHARGES.mark(told) if charge.damage else told)
    for door in turn.state.doors.values():
        if door.locked and room in door.rooms and (charge.damage or door.beyond(room) == beyond):
            turn.do(Lock(door.rooms, locked=False))
    for victim in turn.state.cast():
        if charge.damage and victim.room == room and not victim.is_out:
            wound(turn, victim, charge.damage)
    noise.make_noise(turn, room, noise.EXPLOSION)


def _charge(move: Move) -> Charge:
    good = good_called(str(move.arguments["item"]))
    if not isinstance(good, Charge):
        raise Refusal(f"The {good.label} is not a charge.")
    return good


def _free_name(state: State, charge: Charge) -> str:
    taken = {name_key(each.name) for each in state.timers.values()}
    names = (charge.label + (f" {number}" if number > 1 else "") for number in count(1))
    return next(name for name in names if name_key(name) not in taken)
