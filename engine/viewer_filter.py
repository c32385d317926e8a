"""What a viewer may see of the state: hidden unless shown here."""

from msgspec.structs import replace

from engine.audience import Viewer
from engine.state import Action, State
from engine.world.screen import Screen


def as_reader(state: State, member: int | None) -> Viewer:
    """A lifted veil lets a member read more, and never write more, so commands use `State.viewer`."""
    return replace(state.reader(member), unveiled=state.unveiled)


def seen_by(viewer: Viewer, state: State) -> State:
    """Built up field by field, so that a new field of the state stays hidden until it is added here."""
    if viewer.is_gm:
        return state
    # With the veil lifted the whole world is on show. Actions and questions stay their players'.
    in_sight = (viewer if viewer.unveiled is None else Viewer(is_gm=True)).sees
    characters = {
        key: each
        for key, each in state.characters.items()
        if each.audience is None or in_sight(each.audience)
    }

    def actions(declared: dict[int, Action]) -> dict[int, Action]:
        return {
            key: action if viewer.sees(action.audience) else action.sealed()
            for key, action in declared.items()
            if key in characters and not characters[key].is_npc
        }

    return State(
        title=state.title,
        ruleset=state.ruleset,
        starter=state.starter,
        options=state.options,
        members=state.members,
        characters=characters,
        turn=state.turn,
        actions=actions(state.actions),
        late_actions=actions(state.late_actions),
        actions_last_turn=state.actions_last_turn,
        ledger_opened=state.ledger_opened,
        battle_map=state.battle_map,
        scenes={key: each for key, each in state.scenes.items() if in_sight(each.audience)},
        rooms={key: each for key, each in state.rooms.items() if in_sight(each.audience)},
        doors={key: each for key, each in state.doors.items() if in_sight(each.audience)},
        timers={key: each for key, each in state.timers.items() if in_sight(each.audience)},
        values={key: each for key, each in state.values.items() if in_sight(each.audience)},
        seats={key: each for key, each in state.seats.items() if key in characters},
        questions={key: each for key, each in state.questions.items() if viewer.sees(each.audience)},
        screen=Screen() if viewer.unveiled is None else state.screen,
        wording=state.wording,
        furthest_undone=state.furthest_undone,
        unveiled=state.unveiled,
        own=state.own.only(in_sight),
    ).recounted()
