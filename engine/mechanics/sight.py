"""Works out who sees which characters, scenes, rooms and doors, and tells those whose view has changed."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from engine.consequence import RevealCharacter
from engine.events.screen import IdsSpent, LastSeenSet
from engine.events.world import CharacterShown, DoorSet, RoomSet, SceneSet, SightLost, ThingRemoved, TimerSet
from engine.mechanics import last_seen
from engine.mechanics.grid import charts, placing
from engine.mechanics.onlookers import Onlookers
from engine.refusal import Refusal
from engine.turn import Turn
from engine.world import hidden_numbers
from engine.world.audience import EVERYONE, GM_ONLY, Audience, shared, together
from engine.world.character import Character
from engine.world.room import Door, Room
from engine.world.scene import MAIN_SCENE, Scene
from engine.world.state import State
from engine.world.thing import Thing
from engine.world.timer import Timer
from engine.world.witnesses import Witnesses, scene_audience

Place = TypeVar("Place", Room, Door)


def show(turn: Turn, thing: Thing, learners: Iterable[int] = ()) -> None:
    """Sets a thing for its audience, and takes it from those who have dropped out of that.

    While groups are kept apart, its audience is only the groups at hand, and those of the `learners`.
    The others who know of it keep it as they last saw it.
    """
    state = turn.state
    old = state.thing(thing.id)
    if (thing.id in state.last_seen or state.is_apart) and _is_remembered(thing):
        _show_to_groups(turn, old, thing, learners)
    elif thing != old:
        _set(turn, thing)
        if old and shared(thing.audience, old.audience) != old.audience:
            turn.record(SightLost(thing.id, old.audience), old.audience)


def show_sheets_again(turn: Turn, shown_under: State) -> None:
    """Sends the sheets again if numbers are now hidden and were not in `shown_under`, or the other way."""
    hiding = [each for each in (shown_under, turn.state) if hidden_numbers.hides_numbers(each)]
    for each in turn.state.characters.values() if len(hiding) == 1 else ():
        if hidden_numbers.as_players_see(hiding[0], each) != each:
            _set(turn, each)


def _is_remembered(thing: Thing) -> bool:
    """Whether a group keeps a last-seen copy of the thing. It keeps none of an NPC or a timer."""
    return not (isinstance(thing, Timer) or (isinstance(thing, Character) and thing.is_npc))


def _show_to_groups(turn: Turn, old: Thing | None, thing: Thing, learners: Iterable[int]) -> None:
    witnesses = Witnesses(turn.state)
    knowers = audience = _knowers(witnesses, thing)
    # One who retires far from the others never meets them again.
    is_gone = isinstance(thing, Character) and thing.retired and turn.state.keeps_groups_apart
    if turn.state.is_apart or is_gone:
        groups = [witnesses.at(None, each) for each in _scenes_at_hand(witnesses, thing, set(learners))]
        audience = shared(knowers, together(groups) if groups else (old or thing).audience)
    if old and not isinstance(old, Character) and replace(thing, audience=old.audience) == old:
        # Narrowing a place now would tell those who stay that the others have gone. Its next change does it.
        is_still_known = shared(knowers, old.audience) == old.audience
        if turn.state.is_apart and is_still_known and shared(old.audience, audience) == audience:
            audience = old.audience
    if isinstance(old, Scene) and old.audience == GM_ONLY and knowers is EVERYONE and audience != knowers:
        # All are told that there is such a scene, and nothing of what is in it.
        old = Scene(old.id, old.name, old.free_play)
        _set(turn, old)
    thing = replace(thing, audience=audience)
    if thing != old:
        _set(turn, thing)
    last_seen.leave_behind(turn, old, thing, knowers)


def _knowers(witnesses: Witnesses, thing: Thing) -> Audience:
    if isinstance(thing, Room | Door):
        return witnesses(thing.known_by)
    if isinstance(thing, Scene) and thing.id != MAIN_SCENE.id:
        return EVERYONE if any(each.scene == thing.id for each in witnesses.party) else GM_ONLY
    return EVERYONE


def _scenes_at_hand(witnesses: Witnesses, thing: Thing, learners: set[int]) -> set[int]:
    def is_at_hand(character: Character) -> bool:
        match thing:
            case Room():
                return character.room == thing.id
            case Door():
                return character.room in thing.rooms
            case Scene():
                return character.scene == thing.id
        return character.id == thing.id

    return {each.scene for each in witnesses.party if each.id in learners or is_at_hand(each)}


def _set(turn: Turn, thing: Thing) -> None:
    match thing:
        case Character():
            turn.record(CharacterShown(thing), thing.audience)
        case Scene():
            turn.record(SceneSet(thing), thing.audience)
        case Room():
            turn.record(RoomSet(thing), thing.audience)
        case Door():
            turn.record(DoorSet(thing), thing.audience)
        case Timer():
            turn.record(TimerSet(thing, "shown"), thing.audience)


def remove(turn: Turn, thing: Scene | Room | Door | Timer) -> None:
    for name in turn.state.values_of(thing.id):
        turn.remember(thing.id, name, None)
    last_id = turn.state.last_id
    copies = turn.state.last_seen.get(thing.id, ())
    turn.record(ThingRemoved(thing.id), together(each.audience for each in (thing, *copies)))
    if copies:
        turn.record(LastSeenSet(thing.id, ()), GM_ONLY)
    if turn.state.last_id != last_id:
        turn.record(IdsSpent(last_id), GM_ONLY)


def reveal(turn: Turn, character: Character, shown: bool) -> None:
    """Reveals or hides an NPC. A revealed one is still seen only by those who are where it is."""
    if not character.is_npc:
        raise Refusal(f"{character.name} is a player's character, and only NPCs can be hidden.")
    character = replace(character, hidden=not shown)
    show(turn, replace(character, audience=Onlookers(turn.state)(character)))


def step_out(turn: Turn, character: Character) -> None:
    """Reveals a hidden NPC, so that what it does next is seen."""
    if turn.sheet(character).hidden:
        turn.do(RevealCharacter(character.id))
        if character.id == turn.cause.actor:
            turn.audience = shared(turn.audience_in(character.scene), turn.sheet(character).audience)


def refresh(turn: Turn) -> None:
    """Brings every audience into line with where everyone now is."""
    _settle_tokens(turn)
    witnesses = Witnesses(turn.state)
    parted = witnesses.party if turn.state.is_apart else []
    for key in sorted({each.id for each in parted} | (turn.state.last_seen.keys() & turn.state.characters)):
        show(turn, turn.state.characters[key])
    _look_around(turn, witnesses, anew=True)
    state = turn.state
    for scene in state.scenes.values():
        show(turn, replace(scene, audience=_knowers(witnesses, scene)))
    for timer in state.timers.values():
        if not state.screen.fuses[timer.id].hidden:
            show(turn, replace(timer, audience=timer_audience(turn.state, timer.scene)))
    if state.screen.grids or state.charts:
        charts.redraw(turn)
    look_at_npcs(turn, Onlookers(state, witnesses))


def follow(turn: Turn, mover: Character, left: int | None) -> None:
    """As `refresh`, when all that is new is that one of the party has left one room for another."""
    if turn.state.screen.grids:
        refresh(turn)
        return
    witnesses = Witnesses(turn.state)
    _look_around(turn, witnesses, anew=False)
    fellows = [each for each in witnesses.party if each.member == mover.member and each is not mover]
    # A player who has other characters in both rooms sees the same NPCs as before, and so does everyone else.
    sees_both = {left, mover.room} <= {each.room for each in fellows if each.scene == mover.scene}
    if not sees_both or turn.state.is_apart:
        look_at_npcs(turn, Onlookers(turn.state, witnesses))


def place_token(turn: Turn, character: Character, near: str = "") -> None:
    """Sets a token on the free square nearest to `near`, or else on its usual one, if there is a grid."""
    grid = turn.state.screen.grids.get(character.room or 0)
    at = placing.usual_square(turn.state, grid, character, near) if grid else ""
    placed = replace(character, at=at)
    if character.is_npc and (audience := Onlookers(turn.state)(placed)) != character.audience:
        show(turn, replace(placed, audience=audience))
    else:
        placing.set_down(turn, character, at)


def _settle_tokens(turn: Turn) -> None:
    unsettled = placing.unsettled(turn.state)
    for each in unsettled:
        place_token(turn, turn.sheet(each), each.at)
    # They may have been put where a hidden one is.
    for each in placing.unsettled(turn.state) if unsettled else ():
        place_token(turn, turn.sheet(each), each.at)


def timer_audience(state: State, scene: int) -> Audience:
    """Returns who sees a timer that is not hidden: only the GM, until a player is in its scene."""
    return GM_ONLY if state.scene(scene).audience == GM_ONLY else scene_audience(state, scene)


def joined(known: tuple[int, ...], more: Iterable[int]) -> tuple[int, ...]:
    new = set(more).difference(known)
    return tuple(sorted((*known, *new))) if new else known


def look_at_npcs(turn: Turn, onlookers: Onlookers) -> None:
    for npc in turn.state.cast():
        if npc.is_npc and (audience := onlookers(npc)) != npc.audience:
            show(turn, replace(npc, audience=audience))


def _look_around(turn: Turn, witnesses: Witnesses, *, anew: bool) -> None:
    """Characters explore their room, and learn its plain doors and the rooms just beyond.

    Unless `anew`, the party is as it was, so a place keeps its audience until someone learns of it.
    """

    def learnt(place: Place, learners: Iterable[int]) -> Place:
        if place.audience is EVERYONE and not anew:
            return place
        known = joined(place.known_by, learners)
        if known == place.known_by and not anew:
            return place
        return replace(place, known_by=known, audience=witnesses(known))

    state = turn.state
    inside: dict[int | None, list[int]] = defaultdict(list)
    for character in witnesses.party:
        inside[character.room].append(character.id)
    doors = []
    glimpsed: dict[int, list[int]] = defaultdict(list)
    for door in state.doors.values():
        beside = []
        for end in door.rooms:
            if inside[end] and not door.secret and turn.ruleset.door_in_sight(state, door, state.rooms[end]):
                beside += inside[end]
        doors.append(learnt(door, beside))
        for end in door.rooms:
            glimpsed[end] += doors[-1].known_by
    for room in state.rooms.values():
        explored = joined(room.explored_by, inside[room.id])
        seen = replace(learnt(room, inside[room.id] + glimpsed[room.id]), explored_by=explored)
        show(turn, seen, (each for each in seen.known_by if each not in room.known_by))
    for door in doors:
        show(turn, door)
