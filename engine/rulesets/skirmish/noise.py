"""How many rooms the sounds of a fight carry. Melee carries none."""

from engine.consequence import MakeNoise
from engine.turn import Turn

SUPPRESSED_GUN, GUN, EXPLOSION = 1, 2, 3


def make_noise(turn: Turn, room: int | None, carries: int) -> None:
    """A room's din is reported once a turn, unless it gets louder."""
    if room is not None and ("noise", room, carries) not in turn.noted:
        turn.noted.update(("noise", room, quieter) for quieter in range(carries + 1))
        turn.do(MakeNoise(carries, room))
