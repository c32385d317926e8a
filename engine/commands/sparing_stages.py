"""Keeps a change to the game's own rules from breaking a prepared stage."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct

from engine.commands.command import Command
from engine.commands.staging.vetting import everything_staged, vet_stages
from engine.events import Fact, fold
from engine.names import figure_key, name_key
from engine.reading.notation import sheet_meters
from engine.reading.rule_needs import Need, require_nothing_lost, rule_of
from engine.reading.whole_names import consequences
from engine.refusal import Refusal
from engine.world.prepared import StageEntry
from engine.world.screen import EVERY_SHEET
from engine.world.state import State


class SparingStages(Struct, frozen=True):
    """Runs a command, and refuses it if it would break a prepared stage.

    It is a wrapper because stages are placed by the very commands that it guards.
    """

    command: Command

    def decide(self, state: State) -> list[Fact]:
        facts, stages = self.command.decide(state), state.screen.plot.stages
        if not stages:
            return facts
        after, staged = fold(state, facts), everything_staged(state)[0]
        rules = [rule_of(f"the stage {each.name}", [*_parts(staged, each)]) for each in stages.values()]
        require_nothing_lost(state, after, rules)
        if _mistake(after, *stages):
            for key, stage in stages.items():
                if (mistake := _mistake(after, key)) and not _mistake(state, key):
                    raise Refusal(f"That would break the stage {stage.name}, so change it first. {mistake}")
        return facts


def _mistake(state: State, *stages: str) -> str:
    try:
        vet_stages(state, dict.fromkeys(stages, ""))
    except Refusal as refusal:
        return str(refusal)
    return ""


def _parts(staged: State, stage: StageEntry) -> Iterator[object]:
    """Yields the parts of a stage that would still be read without error after a loss, but fail in play."""
    lines = [
        *stage.then,
        *(line for each in stage.choices for line in each.then + each.on_success + each.on_failure),
        *(line for each in stage.rooms for line in each.found + each.on_clear),
        *(line for each in stage.timers for line in each.then),
        *(line for each in stage.characters for line in each.then),
    ]
    for line in lines:
        with suppress(Refusal):
            yield consequences(staged, [line], EVERY_SHEET)
    meters = sheet_meters(staged)
    for npc in stage.characters:
        yield [Need("entry", name_key(name)) for name in npc.items + npc.traits]
        # Nobody has this id, so it is a need of new sheets and of none that is in play.
        yield [
            Need("figure", key, EVERY_SHEET)
            for key in map(figure_key, npc.pools | npc.stats)
            if key in meters
        ]
