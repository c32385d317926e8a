"""Hubs, spokes and subrooms: learning their names, clearing them and searching them."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec.structs import replace

from engine.mechanics import room_secrets, rooms, sight
from engine.moves.rule import MoveRule
from engine.refusal import Refusal
from engine.rulesets.skirmish import house_rules as house
from engine.rulesets.skirmish.checks import acting, attempt, odds_of, resist, scene_target
from engine.rulesets.skirmish.conditions import is_out_of_the_fight
from engine.rulesets.skirmish.picking_up import picking_up
from engine.rulesets.skirmish.sides import has_enemy_in_sight, has_foes, is_enemy
from engine.turn import Turn
from engine.world.character import Character
from engine.world.move import Move
from engine.world.room import Door, Room
from engine.world.state import State


def take_time(turn: Turn, actor: Character) -> None:
    """Patrols move when the players are slow. An NPC's delay would give away one that is unseen."""
    turn.took_time |= not actor.is_npc


def is_held(state: State, room: int | None) -> bool:
    """Whether an enemy of the party stands there. One who lies hidden must not be given away by this."""
    return has_enemy_in_sight(state, room)


def is_settled(state: State, room: int | None) -> bool:
    """Whether it is marked as cleared just when no enemy holds it."""
    return room is None or state.rooms[room].cleared != is_held(state, room)


def shows_door(state: State, door: Door, room: Room) -> bool:
    """The way on to a subroom shows once the room before it is clear. The way back always does."""
    beyond = state.rooms[door.beyond(room.id)]
    leads_deeper = beyond.kind == "subroom" and (room.kind != "subroom" or room.id == door.rooms[0])
    return not (leads_deeper and is_held(state, room.id))


def take_stock(turn: Turn, characters: Iterable[Character]) -> None:
    """Marks the rooms that these stand in as cleared, or as cleared no longer."""
    settled = set()
    for character in map(turn.sheet, characters):
        if (
            character.is_npc
            or character.room is None
            or character.room in settled
            or is_out_of_the_fight(character)
        ):
            continue
        room = turn.state.rooms[character.room]
        if is_settled(turn.state, room.id):
            settled.add(room.id)
            continue
        # Clearing a room may set off anything, in any room.
        settled.clear()
        if room.cleared:
            sight.show(turn, replace(room, cleared=False))
        else:
            turn.took_time = True
            with picking_up(turn):
                room_secrets.clear(turn, room.id, character)


def size_up_doors(turn: Turn, character: Character) -> None:
    """In a hub, each character gets one Intuition check to tell what its spokes are."""
    state, room = turn.state, character.room
    if character.is_npc or character.stopped_by or room is None or state.rooms[room].kind != "hub":
        return
    doors = [each for each in state.doors.values() if room in each.rooms and rooms.knows(character, each)]
    unnamed = [each.beyond(room) for each in doors if each.beyond(room) in state.true_names()]
    if unnamed and turn.has_dice and not character.marks.get(f"sized up {room}"):
        turn.mark(character, f"sized up {room}", True)
        if resist(turn, character, "intuition", "reading the doors"):
            for each in unnamed:
                room_secrets.learn_name(turn, each)


class Search(MoveRule):
    name = "search"
    help = house.SEARCHING.mark(
        "Look for hidden things and paths in a cleared room, with Intuition. It takes time. One try each."
    )
    aliases = ("search room", "search the room", "search here")
    rolls = True

    def vet(self, state: State, actor: Character, move: Move) -> None:
        if is_enemy(actor) or has_foes(state, actor):
            raise Refusal("A room can be searched only once it is clear of enemies.")
        if actor.marks.get(f"searched {actor.room}"):
            raise Refusal(f"{actor.name} has searched this room already. Someone else may try.")

    def perform(self, turn: Turn, actor: Character, move: Move) -> None:
        take_time(turn, actor)
        turn.mark(actor, f"searched {actor.room}", True)
        thorough = attempt(turn, actor, "intuition", "search", scene_target(turn.state, actor))
        turn.conclude(actor, thorough)
        if thorough and (actor.room is None or not _find(turn, actor, actor.room)):
            turn.narrate(f"{actor.name} finds that nothing more is hidden here.", actor)

    def odds(self, state: State, actor: Character, move: Move) -> Fraction:
        return odds_of(scene_target(state, actor), acting(actor, "intuition"))


def _find(turn: Turn, searcher: Character, room: int) -> bool:
    doors = turn.state.doors.values()
    paths = [each for each in doors if each.secret and room in each.rooms and not rooms.knows(searcher, each)]
    for door in paths:
        rooms.reveal_door(turn, door, [each for each in turn.state.party() if each.room == room], True)
    with picking_up(turn):
        return room_secrets.turn_up(turn, room, searcher) or bool(paths)
