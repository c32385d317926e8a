"""Who is with whom, and who is against whom."""

from engine.state import Character, State

# The mark of an NPC who is on the party's side.
ALLY = "ally"


def are_foes(one: Character, other: Character) -> bool:
    return (one.is_npc and ALLY not in one.marks) != (other.is_npc and ALLY not in other.marks)


def company(state: State, character: Character) -> list[Character]:
    """The others who are still in play, in the same room and scene."""
    here = character.room, character.scene
    return [
        each
        for each in state.cast()
        if each.id != character.id and (each.room, each.scene) == here and not (each.is_out or each.hidden)
    ]
