"""Begins prepared stages: when the GM says, when one is cued, or when its conditions are met."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from engine.audience import EVERYONE, GM_ONLY
from engine.events import Cause
from engine.events.campaign import CharacterRetired
from engine.events.screen import PlanSet, StageBegun, StageCued
from engine.mechanics import ending, sight, timers
from engine.mechanics.choices import do_typed
from engine.mechanics.scene_values import scenes_meant
from engine.moves.typed import near_miss, read_move
from engine.names import name_key, tidy_name
from engine.refusal import Refusal
from engine.rulesets import ruleset_named
from engine.scenario.expectations import Aftermath, holds_now
from engine.scenario.placing import Placer
from engine.state import Character, State
from engine.turn import Turn
from engine.world.prepared import ChoiceEntry, StageEntry
from engine.world.scene import Choice

# One stage may lead straight on to another, and two of them could do so for ever.
MOST_IN_A_TURN = 8


def advance(turn: Turn) -> None:
    """At the end of a turn. What a character did counts only for the first stage that it leads to."""
    after = Aftermath.of(turn.state, turn.facts)
    for number in range(MOST_IN_A_TURN):
        stage = _next(after) if turn.state.is_running else None
        if turn.state.screen.plot.cued:
            turn.record(StageCued(""), GM_ONLY)
        if stage is None:
            return
        begin(turn, stage, number, strict=False)
        after = Aftermath(turn.state, {})


def _next(after: Aftermath) -> StageEntry | None:
    """A stage that may come at any time goes first, so that a defeat is not stepped over."""
    plot = after.state.screen.plot
    any_time = [e for e in plot.stages.values() if e.when and not e.after and e.key not in plot.begun]
    following = [each for each in plot.stages.values() if plot.current in map(name_key, each.after)]

    def due(stages: list[StageEntry]) -> StageEntry | None:
        return next((e for e in stages if e.when and all(holds_now(after, text) for text in e.when)), None)

    return (
        due([each for each in any_time if each.ending])
        or plot.stages.get(plot.cued)
        or due(any_time + following)
    )


def begin(turn: Turn, stage: StageEntry, number: int = 0, *, strict: bool = True) -> None:
    """Unless `strict`, a part that can no longer be placed is reported to the GM, and the story goes on."""
    plot = turn.state.screen.plot
    is_chapter = plot.is_chapter(stage) and not stage.ending
    turn.begin(Cause("upkeep"), EVERYONE)
    with turn.aside(f"stage:{number}", None, EVERYONE), _as_the_story(turn):
        if is_chapter:
            _strike(turn, plot.brought)
        if is_chapter or stage.values:
            turn.ruleset.stage_begins(turn, stage)
        first_id = turn.state.last_id + 1
        choices: tuple[Choice, ...] = ()
        try:
            Placer(turn).place(stage)
            choices = tuple(read_choice(turn.state, each) for each in stage.choices)
        except Refusal as refusal:
            if strict:
                raise
            turn.skip(f"The stage {stage.name} is not all there. {refusal}")
        brought = tuple(key for key in (*turn.state.characters, *turn.state.timers) if key >= first_id)
        offers = is_chapter or bool(stage.choices or stage.ending)
        turn.record(StageBegun(stage.key, stage.narration, brought if is_chapter else None, offers), GM_ONLY)
        if offers:
            offer(turn, choices, only=stage.only_choices)
        do_typed(turn, stage.then)
        if stage.ending:
            for timer in turn.state.timers.values():
                timers.remove(turn, timer)
            ending.end(turn, stage.ending)


@contextmanager
def _as_the_story(turn: Turn) -> Iterator[None]:
    """Placing goes by the GM's commands, but what it tells is no ruling of theirs."""
    start = len(turn.facts)
    yield
    turn.facts[start:] = [replace(each, cause=Cause("upkeep")) for each in turn.facts[start:]]


def _strike(turn: Turn, brought: tuple[int, ...]) -> None:
    """The last chapter's NPCs and timers go when the story moves on."""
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
