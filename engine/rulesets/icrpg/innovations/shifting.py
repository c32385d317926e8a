"""A TARGET that moves. The scene's own number is always the present one, so that it stays in view."""

import re

from msgspec import Struct, structs

from engine.effects.phrase import WorldPhrase
from engine.mechanics import scene_values
from engine.mechanics.amounts import read_amount
from engine.mechanics.sides import company_among
from engine.rulesets.icrpg.terms import MAX_REDUCTION, TARGET, USUAL_TARGET
from engine.turn import Turn
from engine.world.character import Character
from engine.world.limits import within
from engine.world.sifting import those
from engine.world.state import State

HIGHEST_TARGET = 100
RAISES = re.compile(r"raises (?:the )?target to ([0-9]{1,2})")
SWARM = re.compile(r"swarm down to ([0-9]{1,2})")
DISRUPTS = re.compile(r"disrupts (str|dex|con|int|wis|cha)")


class Shifts(Struct, frozen=True):
    """`base` is the TARGET that the scene began with, and `lowered` what the players have taken off."""

    now: int
    base: int
    lowered: int = 0
    floor: int = 0
    shakes: str = ""

    @property
    def room(self) -> int:
        """How much more the players may take off."""
        return max(self.now - self.floor if self.floor else MAX_REDUCTION - self.lowered, 0)


def shifts_in(state: State, scene: int) -> Shifts:
    now = int(state.scene(scene).values.get(TARGET, USUAL_TARGET))
    kept = {name: state.recall(scene, f"{TARGET} {name}") for name in Shifts.__struct_fields__}
    shifts = Shifts(now, now, floor=int(kept["floor"] or 0), shakes=str(kept["shakes"] or ""))
    # A number that the GM has typed into the scene is a new beginning.
    if kept["now"] != now:
        return shifts
    return structs.replace(shifts, base=int(kept["base"] or now), lowered=int(kept["lowered"] or 0))


def _keep(turn: Turn, scene: int, shifts: Shifts, why: str = "") -> None:
    old = shifts_in(turn.state, scene).now
    scene_values.keep(turn, scene, TARGET, within(shifts.now, "The TARGET", 1, HIGHEST_TARGET))
    for name, value in structs.asdict(shifts).items():
        if turn.state.recall(scene, f"{TARGET} {name}") != (value or None):
            turn.remember(scene, f"{TARGET} {name}", value or None, turn.audience_in(scene))
    if why or shifts.now != old:
        turn.narrate(f"The TARGET is {shifts.now}. {why}".rstrip(), turn.state.scene(scene))


def forget(turn: Turn, scene: int) -> None:
    """The number goes back to what the scene began with."""
    if (shifts := shifts_in(turn.state, scene)).now != shifts.base:
        scene_values.keep(turn, scene, TARGET, shifts.base)
    for name in Shifts.__struct_fields__:
        turn.remember(scene, f"{TARGET} {name}", None)


def lower(turn: Turn, scene: int, points: int, floor: int = 0) -> None:
    shifts = shifts_in(turn.state, scene)
    room = structs.replace(shifts, floor=floor or shifts.floor).room
    cut = min(points, room, shifts.now - 1)
    lowered = structs.replace(shifts, now=shifts.now - cut, lowered=shifts.lowered + cut)
    _keep(turn, scene, lowered, "It can be brought no lower." if cut < points else "")


def heighten(turn: Turn, scene: int, points: int, ceiling: int = HIGHEST_TARGET) -> None:
    """What the players took off stays off, also at the ceiling."""
    shifts = shifts_in(turn.state, scene)
    rise = max(min(points, ceiling - shifts.lowered - shifts.now), 0)
    _keep(turn, scene, structs.replace(shifts, now=shifts.now + rise))


def shake(turn: Turn, scene: int) -> None:
    """For the coming round, so that players know the number before they post."""
    shifts = shifts_in(turn.state, scene)
    if shifts.shakes:
        rolled = turn.amount(shifts.shakes, "tremor", None, turn.state.scene(scene).audience)
        now = min(max(shifts.base + rolled, 1), HIGHEST_TARGET)
        _keep(turn, scene, structs.replace(shifts, now=now, lowered=0), "It will shift again next round.")


def figure_in(character: Character, trait: re.Pattern[str]) -> str | None:
    return next((said[1] for name in character.traits if (said := trait.fullmatch(name))), None)


def raises_target(character: Character) -> bool:
    return not character.stopped_by and figure_in(character, RAISES) is not None


def exhale(turn: Turn, actor: Character) -> None:
    if raises_target(actor):
        heighten(turn, actor.scene, 1, int(figure_in(actor, RAISES) or 0))


def thin_swarm(turn: Turn, victim: Character) -> None:
    if floor := figure_in(victim, SWARM):
        lower(turn, victim.scene, 1, int(floor))


def disruption(state: State, actor: Character) -> str | None:
    """The stat that a player's character must roll to think straight, while the source can still act."""
    if actor.is_npc:
        return None
    sources = company_among(those(state, _disrupts), actor)
    return figure_in(sources[0], DISRUPTS) if sources else None


def _disrupts(state: State, character: Character) -> bool:
    return character.is_npc and not character.stopped_by and figure_in(character, DISRUPTS) is not None


class TargetRule(WorldPhrase):
    name = TARGET
    pattern = (
        r"(?:the )?target (?:= ?(?P<anew>.+)|(?P<by>[-+].+?)(?: up to (?P<ceiling>[0-9]{1,3}))?"
        r"|floor (?P<floor>[0-9]{1,2})|shakes (?P<shakes>.+)|settles)"
    )
    examples = (
        ("target = 15", "Opens the scene anew, with nothing taken off. 10, 12, 15 and 18 are usual."),
        ("target -1", "TARGET damage by the players: 3 in all, unless there is a floor."),
        ("target +1 up to 18", "A hazard raises it. “up to” is optional."),
        ("target floor 10", "Lets the players bring it down this far. 0 is the usual limit again."),
        ("target shakes 1d6", "Adds a new roll to the opening TARGET each round, until “target settles”."),
    )

    def vet(self, said: re.Match[str]) -> None:
        for amount in filter(None, said.group("anew", "by", "shakes")):
            read_amount(amount)

    def perform(self, turn: Turn, said: re.Match[str]) -> None:
        for scene in scene_values.scenes_meant(turn):
            shifts, typed = shifts_in(turn.state, scene.id), said["anew"] or said["by"]
            amount = turn.amount(read_amount(typed), TARGET, None, scene.audience) if typed else 0
            if said["anew"]:
                _keep(turn, scene.id, Shifts(amount, amount))
            elif amount < 0:
                lower(turn, scene.id, -amount)
            elif said["by"]:
                heighten(turn, scene.id, amount, int(said["ceiling"] or HIGHEST_TARGET))
            elif said["floor"]:
                floored = structs.replace(shifts, floor=int(said["floor"]))
                _keep(turn, scene.id, floored, f"It can be brought down to {floored.now - floored.room}.")
            elif said["shakes"]:
                _keep(turn, scene.id, structs.replace(shifts, shakes=str(read_amount(said["shakes"]))))
                shake(turn, scene.id)
            else:
                _keep(turn, scene.id, Shifts(shifts.base, shifts.base, floor=shifts.floor))
