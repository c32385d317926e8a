"""Brings out what a room keeps behind the screen: its true name, its finds, and what clearing it does."""

from msgspec.structs import replace

from engine.events.screen import RoomSecretsSet
from engine.mechanics import sight
from engine.turn import Turn
from engine.world.audience import GM_ONLY
from engine.world.character import Character
from engine.world.room import RoomSecrets
from engine.world.state import State

NO_SECRETS = RoomSecrets()


def of(state: State, room: int) -> RoomSecrets:
    return state.screen.room_secrets.get(room, NO_SECRETS)


def keep(turn: Turn, room: int, secrets: RoomSecrets) -> None:
    if secrets != of(turn.state, room):
        turn.record(RoomSecretsSet(room, None if secrets == NO_SECRETS else secrets), GM_ONLY)


def learn_name(turn: Turn, room: int) -> None:
    """Gives a room its true name, for everyone who knows of it, since the map has only one."""
    secrets = of(turn.state, room)
    if secrets.true_name:
        keep(turn, room, replace(secrets, true_name=""))
        sight.show(turn, replace(turn.state.rooms[room], name=secrets.true_name))


def turn_up(turn: Turn, room: int, searcher: Character) -> bool:
    """Carries out what a search of the room finds, and returns whether there was anything."""
    secrets = of(turn.state, room)
    keep(turn, room, replace(secrets, found=()))
    with turn.aside(f"found:{room}", searcher.id, turn.audience):
        for consequence in secrets.found:
            turn.do(consequence)
    return bool(secrets.found)


def clear(turn: Turn, room: int, by: Character) -> None:
    secrets = of(turn.state, room)
    keep(turn, room, replace(secrets, on_clear=()))
    sight.show(turn, replace(turn.state.rooms[room], cleared=True))
    sight.refresh(turn)
    with turn.aside(f"cleared:{room}", by.id, turn.audience_in(by.scene)):
        for consequence in secrets.on_clear:
            turn.do(consequence)
