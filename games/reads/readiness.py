"""Whether an open turn has all that it waits for."""

from engine.world.state import State


def someone_acted(state: State) -> bool:
    """Whether a player has acted. Standing orders, NPCs and free play do not count."""
    actors = (state.characters[key] for key, action in state.actions.items() if not action.standing)
    return any(not each.is_npc and not state.in_free_play(each) for each in actors)


def is_ready(state: State) -> bool:
    return someone_acted(state) and not state.missing()
