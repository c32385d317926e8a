"""Noise, and the NPCs who wander or follow it."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable

from msgspec.structs import replace

from engine.consequence import MoveTo
from engine.events.screen import PlanSet
from engine.events.world import NoiseHeard
from engine.mechanics import rooms
from engine.names import name_key
from engine.turn import Turn
from engine.world import witnesses
from engine.world.audience import EVERYONE, GM_ONLY, shared
from engine.world.character import Character
from engine.world.limits import MAX_THINGS, within
from engine.world.room import Door

# The highest face of a d6 on which a group goes.
FOLLOWS_NOISE = 4
STROLLS = 2


def distances(doors: Iterable[Door], origin: int) -> dict[int, int]:
    neighbours = defaultdict(list)
    for door in doors:
        for room in door.rooms:
            neighbours[room].append(door.beyond(room))
    found, queue = {origin: 0}, deque([origin])
    while queue:
        room = queue.popleft()
        for neighbour in neighbours[room]:
            if neighbour not in found:
                found[neighbour] = found[room] + 1
                queue.append(neighbour)
    return found


def make_noise(turn: Turn, origin: int | None, carries: int) -> None:
    """Tells those within range of a noise. Sound passes through every door, even a locked or secret one."""
    within(carries, "How far a noise carries", 0, MAX_THINGS)
    state = turn.state
    maker = state.characters.get(turn.subject or 0)
    # Another group's doings are not heard while groups are kept apart.
    group = turn.audience_in(maker.scene) if maker else EVERYONE
    if origin is None:
        turn.record(NoiseHeard(0), group)
        return
    away = distances(state.doors.values(), state.room(origin).id)
    listeners = defaultdict(list)
    for character in state.cast():
        if character.room is None or away.get(character.room, carries + 1) > carries:
            continue
        plan = state.screen.plans.get(character.id)
        if not character.is_npc:
            listeners[away[character.room]].append(character.id)
        elif plan and plan.wanders and plan.heard != origin:
            turn.record(PlanSet(character.id, replace(plan, heard=origin)), GM_ONLY)
    for distance in sorted(listeners.keys() | {0}):
        turn.record(NoiseHeard(distance), shared(group, witnesses.Witnesses(state)(listeners[distance])))


def wander(turn: Turn, scenes: Collection[int]) -> None:
    state = turn.state
    groups: dict[tuple[int, int | str], list[Character]] = defaultdict(list)
    for key, plan in state.screen.plans.items():
        npc = state.characters[key]
        if (
            plan.wanders
            and npc.room is not None
            and npc.scene in scenes
            and not (npc.retired or npc.stopped_by)
        ):
            groups[npc.room, name_key(plan.group) or npc.id].append(npc)
    for (room, _), group in groups.items():
        if not turn.ruleset.in_combat(state, group[0]):
            _roam(turn, group, room)


def _roam(turn: Turn, group: list[Character], room: int) -> None:
    leader, plans = group[0], turn.state.screen.plans
    heard = next((plans[npc.id].heard for npc in group if plans[npc.id].heard is not None), None)
    doors = [door for door in turn.state.doors.values() if not door.locked and rooms.knows(leader, door)]
    ways = sorted(door.beyond(room) for door in doors if room in door.rooms)
    if heard is not None:
        away = distances(doors, heard)
        ways = [way for way in ways if room in away and away[way] < away[room]]
        for npc in group:
            turn.record(PlanSet(npc.id, replace(plans[npc.id], heard=None)), GM_ONLY)
    face = turn.roll(leader, "1d6", "wandering", secret=True).total
    if not ways or face > (STROLLS if heard is None else FOLLOWS_NOISE):
        return
    choice = turn.roll(leader, f"1d{len(ways)}", "way", secret=True).total if len(ways) > 1 else 1
    for npc in group:
        turn.do(MoveTo(npc.id, ways[choice - 1]))
