"""An NPC's tactic as a GM types it, and back again."""

import re

from engine.moves.own import moves_in
from engine.moves.tactics import is_a_tactic, named_tactics
from engine.names import did_you_mean, name_key
from engine.reading.move_writing import write_move
from engine.reading.moves import near_miss, read_move
from engine.refusal import Refusal
from engine.world.character import Character
from engine.world.limits import MAX_STEPS, at_most
from engine.world.meter import Threshold
from engine.world.move import Move
from engine.world.plan import Stage
from engine.world.state import State

DEFAULT_RULING = "act"
_WHEN = re.compile(
    r"(?:when|if) (?P<meter>[^<>=≤≥:]+)(?P<sign><=|>=|<|>|≤|≥) ?(?P<at>[0-9]{1,9}) ?:(?P<moves>.*)", re.I
)


def read_tactic(state: State, npc: Character, text: str) -> tuple[Stage, ...]:
    """Reads a tactic: a line for each stage, with semicolons between moves. `act` is the default ruling."""
    lines = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
    at_most(len(lines), MAX_STEPS, "stages")
    stages = [_stage(state, npc, line) for line in lines]
    if sum(stage.threshold is None for stage in stages) > 1:
        raise Refusal(
            "Only one line of a tactic may have no “when”. Put semicolons between moves of one round."
        )
    return tuple(sorted(stages, key=lambda stage: stage.threshold is not None))


def write_tactic(state: State, tactic: tuple[Stage, ...]) -> str:
    def written(move: Move | None) -> str:
        if move is None:
            return DEFAULT_RULING
        return move.name if is_a_tactic(state, move) else write_move(state, move)

    def line(stage: Stage) -> str:
        moves = "; ".join(map(written, stage.moves))
        if stage.threshold is None:
            return moves
        return f"when {stage.meter} {'>=' if stage.threshold.rising else '<='} {stage.threshold.at}: {moves}"

    return "\n".join(map(line, tactic))


def _stage(state: State, npc: Character, line: str) -> Stage:
    when = _WHEN.fullmatch(line)
    typed = [each.strip() for each in (when["moves"] if when else line).split(";") if each.strip()]
    at_most(len(typed), MAX_STEPS, "moves in a round")
    moves = tuple(_move(state, npc, each) for each in typed)
    if not when:
        return Stage(moves)
    at = int(when["at"]) + {"<": -1, ">": 1}.get(when["sign"], 0)
    return Stage(moves, npc.meter(when["meter"]).name, Threshold(max(at, 0), when["sign"][0] in ">≥"))


def _move(state: State, npc: Character, text: str) -> Move | None:
    if text.lower() == DEFAULT_RULING:
        return None
    for name in name_key(text), name_key(text).replace(" the ", " "):
        if name in named_tactics(state, npc):
            return Move(name)
    if move := read_move(state, npc, text):
        return move
    raise Refusal(
        near_miss(state, npc, text)
        or _unfinished(state, npc, text)
        or f"“{text[:80]}” is not a move. A tactic holds moves, or “{DEFAULT_RULING}” for the default ruling."
        + did_you_mean(text, named_tactics(state, npc))
    )


def _unfinished(state: State, npc: Character, text: str) -> str:
    """Says what a move still needs, if the text opens with its name. Otherwise returns nothing."""
    verb = name_key(text).partition(" ")[0]
    for rule in moves_in(state, npc):
        needs = " and ".join(each.name for each in rule.parameters if each.is_needed)
        if needs and verb in (rule.name, *rule.aliases):
            ready = ", ".join(f"“{name}”" for name in named_tactics(state, npc))
            return f"The move {rule.name} needs its {needs}, by name." + (
                f" These tactics choose for themselves: {ready}." if ready else ""
            )
    return ""
