"""What a viewer may see of the state: hidden unless shown here."""

from collections.abc import Callable
from typing import TypeVar, cast

from msgspec.structs import replace

from engine.world.action import Action
from engine.world.audience import Audience, Viewer
from engine.world.character import Character
from engine.world.hidden_numbers import as_players_see
from engine.world.room import Door, Room
from engine.world.scene import Scene
from engine.world.screen import Screen
from engine.world.state import State

Known = TypeVar("Known", Character, Scene, Room, Door)


def as_reader(state: State, member: int | None) -> Viewer:
    """Returns the member as a reader, whom a lifted veil shows more. Commands use `State.viewer`."""
    return replace(state.reader(member), unveiled=state.unveiled)


def seen_by(viewer: Viewer, state: State) -> State:
    """Returns what the viewer may see. A new field of the state stays hidden until it is added here."""
    if viewer.is_gm:
        return state
    # With the veil lifted the whole world is on show. Actions and questions stay their players'.
    in_sight = (viewer if viewer.unveiled is None else Viewer(is_gm=True)).sees
    characters = _known(state, state.characters, in_sight)
    if viewer.unveiled is None:
        characters = {key: as_players_see(state, each) for key, each in characters.items()}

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
        queued_actions={
            key: each for key, each in state.queued_actions.items() if viewer.sees(each.audience)
        },
        actions_last_turn=state.actions_last_turn,
        ledger_opened=state.ledger_opened,
        battle_map=state.battle_map,
        listing=state.listing,
        scenes=_known(state, state.scenes, in_sight),
        rooms=_known(state, state.rooms, in_sight),
        doors=_known(state, state.doors, in_sight),
        charts={key: each for key, each in state.charts.items() if in_sight(each.audience)},
        timers={key: each for key, each in state.timers.items() if in_sight(each.audience)},
        values={key: each for key, each in state.values.items() if in_sight(each.audience)},
        seats={key: each for key, each in state.seats.items() if key in characters},
        questions={key: each for key, each in state.questions.items() if viewer.sees(each.audience)},
        screen=Screen() if viewer.unveiled is None else state.screen,
        stash=state.stash,
        wording=state.wording,
        furthest_undone=state.furthest_undone,
        unveiled=state.unveiled,
        own=state.own.only(in_sight),
        threads={key: each for key, each in state.threads.items() if state.admits(each, viewer.member)},
    ).recounted()


def _known(state: State, things: dict[int, Known], in_sight: Callable[[Audience], bool]) -> dict[int, Known]:
    """Returns the things that the viewer follows, and those left with another group as last seen."""
    known = {key: each for key, each in things.items() if each.audience is None or in_sight(each.audience)}
    for key in state.last_seen.keys() & things.keys() - known.keys():
        theirs = [each.thing for each in state.last_seen[key] if in_sight(each.audience)]
        if theirs and theirs[-1]:
            known[key] = _with_table_facts(cast(Known, theirs[-1]), things[key])
    return {key: known[key] for key in things if key in known} if state.last_seen else known


def _with_table_facts(copy: Known, now: Known) -> Known:
    """Updates a last-seen character with what everyone knows: its name, player, portrait and scene."""
    if not isinstance(now, Character):
        return copy
    return replace(
        copy,
        name=now.name,
        member=now.member,
        unclaimed=now.unclaimed,
        retired=now.retired,
        portrait=now.portrait,
        scene=now.scene,
    )
