"""Begins prepared stages: when the GM says, when one is cued, or when its conditions are met."""

from collections.abc import Container, Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from engine.commands.staging.placing import Placer
from engine.consequence import PARTY, MoveTo
from engine.events import Cause
from engine.events.campaign import CharacterRetired
from engine.events.screen import PlanSet, StageBegun, StageCued
from engine.mechanics import ending, sight, timers
from engine.mechanics.scene_values import scenes_meant
from engine.mechanics.wandering import distances
from engine.names import name_key, tidy_name
from engine.play.choices import do_typed
from engine.reading.error_paths import at
from engine.reading.expectations import Aftermath, holds_now
from engine.reading.moves import near_miss, read_move
from engine.reading.whole_names import consequences, room_named
from engine.refusal import Refusal
from engine.ruleset.lookup import ruleset_named
from engine.turn import Turn
from engine.world.audience import EVERYONE, GM_ONLY
from engine.world.character import Character
from engine.world.prepared import ChoiceEntry, StageEntry
from engine.world.scene import Choice
from engine.world.state import State

# One stage may lead straight on to another, and two of them could do so for ever.
MOST_IN_A_TURN = 8


def advance(turn: Turn) -> None:
    """Begins the stages that are due at a turn's end. An action counts only for the first of them."""
    after = Aftermath.of(turn.state, turn.facts)
    failed: set[str] = set()
    for number in range(MOST_IN_A_TURN):
        stage = _next(after, failed) if turn.state.is_running else None
        plot = turn.state.screen.plot
        if plot.cued:
            turn.record(StageCued(""), GM_ONLY)
        if stage is None:
            return
        state, count = turn.state, len(turn.facts)
        try:
            begin(
                turn, stage, number, by_itself=True, cued_in=plot.cued_in if plot.cued == stage.key else None
            )
        except Refusal as refusal:
            turn.state, turn.facts[count:] = state, []
            turn.skip(f"The stage {stage.name} did not begin. {refusal}")
            failed.add(stage.key)
        else:
            after = Aftermath(turn.state, {})


def _next(after: Aftermath, failed: Container[str]) -> StageEntry | None:
    """Returns the stage that is due. An ending that may come at any time goes first, such as a defeat."""
    plot = after.state.screen.plot
    left = {key: each for key, each in plot.stages.items() if key not in failed}
    any_time = [e for e in left.values() if e.when and not e.after and e.key not in plot.begun]
    following = [each for each in left.values() if plot.current in map(name_key, each.after)]

    def due(stages: list[StageEntry]) -> StageEntry | None:
        return next((e for e in stages if e.when and all(holds_now(after, text) for text in e.when)), None)

    return due([each for each in any_time if each.ending]) or left.get(plot.cued) or due(any_time + following)


def begin(
    turn: Turn, stage: StageEntry, number: int = 0, *, by_itself: bool = False, cued_in: int | None = None
) -> None:
    """Begins a stage. Refuses one that cannot be placed whole, or that names something that is gone.

    A chapter or an ending that begins `by_itself` skips such a consequence, or the story could not go on.
    """
    before, plot = turn.state, turn.state.screen.plot
    is_chapter = plot.is_chapter(stage) and not stage.ending
    turn.begin(Cause("upkeep"), EVERYONE)
    scene = _scene_of(before, stage, cued_in)
    audience = EVERYONE if scene is None else turn.audience_in(scene)
    with turn.aside(f"stage:{number}", None, audience, scene), _as_the_story(turn):
        if is_chapter:
            _remove_last_chapter(turn, plot.brought)
        if is_chapter or stage.values:
            ruleset_named(turn.state.ruleset).stage_begins(turn, stage)
        first_id = turn.state.last_id + 1
        Placer(turn, scene).place(stage)
        choices = tuple(read_choice(turn.state, each) for each in stage.choices)
        if not (by_itself and (is_chapter or stage.ending)):
            with at("then"):
                consequences(turn.state, stage.then)
        brought = tuple(key for key in (*turn.state.characters, *turn.state.timers) if key >= first_id)
        offers = is_chapter or bool(stage.choices or stage.ending)
        turn.record(
            StageBegun(stage.key, stage.narration, brought if is_chapter else None, offers, audience), GM_ONLY
        )
        if offers:
            offer(turn, choices, only=stage.only_choices)
        entrance = room_named(turn.state, stage.rooms[0].name) if stage.rooms else None
        do_typed(turn, stage.then)
        if all(each.room == turn.sheet(each).room for each in before.party()):
            _bring_the_party(turn, entrance, brought)
        if stage.ending:
            for timer in turn.state.timers.values():
                timers.remove(turn, timer)
            ending.end(turn, stage.ending)


def _scene_of(state: State, stage: StageEntry, cued_in: int | None) -> int | None:
    """Returns the scene of the one group that a stage is for, while groups are apart, or else None.

    That is the group that its NPCs are put with, or failing that, the one that cued it.
    """
    if not state.is_apart or stage.ending:
        return None
    party = state.party()
    scenes = {name_key(each.scene) for each in stage.characters}
    rooms = {name_key(each.room) for each in stage.characters}
    room_names = state.room_names()
    for groups in (
        {each.scene for each in party if name_key(state.scene(each.scene).name) in scenes},
        {each.scene for each in party if each.room and name_key(room_names[each.room]) in rooms},
        {each.scene for each in party if each.scene == cued_in},
    ):
        if groups:
            return min(groups) if len(groups) == 1 else None
    return None


def _bring_the_party(turn: Turn, entrance: int | None, brought: tuple[int, ...]) -> None:
    """Puts the party in the stage's first room if it is off the map, or has no way to the stage's NPCs."""
    state = turn.state
    npcs = [each for each in state.cast() if each.id in brought and each.room is not None]
    scenes = {npcs[0].scene} if npcs else {each.id for each in scenes_meant(turn)}
    party = [each for each in state.party() if each.scene in scenes]
    goal = npcs[0].room if npcs else entrance
    if goal is None:
        return
    ways = distances(state.doors.values(), goal)
    is_off_the_map = all(each.room is None for each in party)
    is_cut_off = bool(npcs) and entrance is not None and not any(each.room in ways for each in party)
    if party and (is_off_the_map or is_cut_off):
        with turn.aside("entrance", party[0].id, turn.audience_in(party[0].scene)):
            turn.do(MoveTo(PARTY, entrance if entrance in ways else goal))


@contextmanager
def _as_the_story(turn: Turn) -> Iterator[None]:
    """Records what happens inside as upkeep, so that placing a stage is not told as a GM's ruling."""
    start = len(turn.facts)
    yield
    turn.facts[start:] = [replace(each, cause=Cause("upkeep")) for each in turn.facts[start:]]


def _remove_last_chapter(turn: Turn, brought: tuple[int, ...]) -> None:
    """Retires the NPCs and removes the timers that the last chapter brought."""
    for key in brought:
        if timer := turn.state.timers.get(key):
            timers.remove(turn, timer)
        elif (npc := turn.state.characters.get(key)) and not npc.retired:
            turn.record(PlanSet(key, None), GM_ONLY)
            turn.record(CharacterRetired(key), npc.audience)


def offer(turn: Turn, choices: tuple[Choice, ...], *, only: bool) -> None:
    played = {each.id for each in scenes_meant(turn)}
    for scene in turn.state.all_scenes():
        offered = choices if scene.id in played else ()
        if offered or scene.choices:
            sight.show(turn, replace(scene, choices=offered, only_choices=only and bool(offered)))


def read_choice(state: State, entry: ChoiceEntry) -> Choice:
    label = tidy_name(entry.label, "choice's label")
    if not entry.action:
        return Choice(label)
    party = state.party() or [Character(0, "", stats=dict(ruleset_named(state.ruleset).base_stats))]
    for actor in party:
        if move := read_move(state, actor, entry.action):
            return Choice(label, move)
    raise Refusal(near_miss(state, party[0], entry.action) or f"“{entry.action[:80]}” is not a move here.")
