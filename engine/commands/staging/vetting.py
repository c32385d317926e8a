"""Finds a prepared stage's mistakes before anyone plays it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

from engine.commands.staging.beginning import offer, read_choice
from engine.commands.staging.placing import Placer
from engine.consequence import Consequence
from engine.mechanics.cues import stage_named
from engine.moves.own import consequences_of
from engine.names import name_key, tidy_name
from engine.reading.error_paths import at
from engine.reading.expectations import read_expectation
from engine.reading.whole_names import consequences, names_in, names_in_play
from engine.refusal import Refusal
from engine.ruleset.lookup import new_turn
from engine.turn.seeds import Seeds
from engine.world.limits import MAX_CONSEQUENCES, MAX_ON_SHEET, MAX_STEPS, at_most
from engine.world.prepared import ChoiceEntry, StageEntry
from engine.world.scene import Choice
from engine.world.screen import EVERY_SHEET
from engine.world.state import State

MAX_STAGES = 50


def everything_staged(state: State) -> tuple[State, set[str]]:
    """Returns the game with every stage placed at once, and the names that their consequences bring in."""
    return vet_stages(state, {})


def vet_stages(state: State, places: Mapping[str, str]) -> tuple[State, set[str]]:
    """Refuses a mistake in the stages that `places` has as keys. Its values say where each is in the file."""
    turn, stages = new_turn(state, Seeds(b"", b""), 0), state.screen.plot.stages.values()
    at_most(len(stages), MAX_STAGES, "stages")

    @contextmanager
    def checking(stage: StageEntry) -> Iterator[None]:
        with at(places[stage.key]) if stage.key in places else suppress(Refusal):
            yield

    for stage in stages:
        with checking(stage):
            at_most(sum(each.count for each in stage.characters), MAX_ON_SHEET, "NPCs in a stage")
            at_most(len(stage.rooms + stage.doors + stage.timers), MAX_ON_SHEET, "things in a stage")
            Placer(turn).place(stage)
    mentioned = names_in_play(turn.state) | names_in(own_consequences(turn.state))
    for stage in stages:
        with checking(stage):
            mentioned |= _names_given(turn.state, stage)
    for stage in stages:
        with checking(stage):
            _vet_cues(turn.state, stage, mentioned)
    choices = [Choice(choice.label) for stage in stages for choice in stage.choices]
    if choices:
        offer(turn, tuple(choices), only=False)
    return turn.state, mentioned


def _names_given(state: State, stage: StageEntry) -> set[str]:
    with at("then"):
        at_most(len(stage.then), MAX_CONSEQUENCES, "consequences")
        names = names_in(consequences(state, stage.then))
    at_most(len(stage.choices), MAX_STEPS, "choices")
    for number, choice in enumerate(stage.choices, 1):
        with at(f"choices[{number}]"):
            _vet_choice(state, choice, stage.choices[: number - 1])
            lines = choice.then + choice.on_success + choice.on_failure
            names |= names_in(consequences(state, lines, EVERY_SHEET))
    return names


def _vet_choice(state: State, choice: ChoiceEntry, earlier: list[ChoiceEntry]) -> None:
    read_choice(state, choice)
    if any(name_key(each.label) == name_key(choice.label) for each in earlier):
        raise Refusal(f"There is already a choice “{choice.label}”.")
    if not choice.action and (choice.on_success or choice.on_failure):
        raise Refusal("A choice with no action neither succeeds nor fails. Give it one, or use “then”.")


def _vet_cues(state: State, stage: StageEntry, mentioned: set[str]) -> None:
    with at("name"):
        tidy_name(stage.name, "stage's name")
    with at("after"):
        for name in stage.after:
            stage_named(state, name)
    with at("when"):
        at_most(len(stage.when), MAX_STEPS, "conditions")
        for text in stage.when:
            read_expectation(state, {}, mentioned, text)
    if stage.only_choices and not stage.choices:
        raise Refusal("Players are held to this stage's choices, but it has none. Add one first.")


def own_consequences(state: State) -> Iterator[Consequence]:
    """Yields every consequence in the GM's own tables and entries."""
    yield from (each for table in state.own.tables.values() for band in table.bands for each in band.then)
    yield from (each for entry in state.own.all_entries.values() for each in consequences_of(entry))
