"""Reads prose as the moves that it might mean, from what its writer may know."""

from engine.reading.composer import understand
from engine.reading.prose.readings import Reading, Readings
from engine.world.state import State


def read_prose(state: State, by: int | None, character: int, text: str) -> Readings:
    """`text` has no markup. `by` is the member whose knowledge is used, or None for the GM's."""
    typed = understand(state, by, character, text)
    if typed.move is None:
        return Readings((Reading(),), cannot=typed.refusal)
    reading = Reading(typed.text, typed.text.capitalize(), typed.odds, typed.warnings, ((0, len(text)),))
    return Readings((reading,), sure=True)


def read_npc_prose(state: State, text: str) -> dict[int, Readings]:
    """For each NPC that does something in a GM's text, what it might be."""
    found = {}
    for npc in state.cast():
        _, named, rest = text.partition(npc.name)
        if npc.is_npc and named and (each := read_prose(state, None, npc.id, rest.split(".")[0])).sure:
            found[npc.id] = each
    return found
