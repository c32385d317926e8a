"""Loads a folder of scenes. Beside each `.toml` is a `.tsv` of actors, lines and the moves that they mean."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from engine.reading.move_writing import write_move
from engine.reading.moves import read_move
from engine.reading.prose.spelling import plainest
from engine.reading.whole_names import character_named
from engine.scenario.playing import Rehearsal
from engine.scenario.reading import read_scenario
from engine.world.character import Character
from engine.world.state import State

TUNING, HELD_OUT = (Path(__file__).parent / name for name in ("tuning", "held_out"))


@dataclass(frozen=True)
class Line:
    """Any of `expected` is right. "" is no move."""

    scene: str
    state: State
    actor: Character
    text: str
    expected: frozenset[str]

    @property
    def writer(self) -> int:
        """The GM writes for an NPC."""
        return self.state.gms()[0] if self.actor.member is None else self.actor.member


def lines_in(folder: Path, scenes: str = "*") -> Iterator[Line]:
    for file in sorted(folder.glob(f"{scenes}.toml")):
        state = Rehearsal(read_scenario(file.read_bytes())).opening()
        for row in file.with_suffix(".tsv").read_text("utf-8").splitlines()[1:]:
            name, text, labels = row.split("\t")
            actor = character_named(state, name)
            expected = frozenset(_spelt(state, actor, each) for each in labels.split(" | "))
            yield Line(file.stem, state, actor, text.replace("\\n", "\n"), expected)


def _spelt(state: State, actor: Character, label: str) -> str:
    if label == "-":
        return ""
    move = read_move(state, actor, label)
    if move is None:
        raise ValueError(f"The label “{label}” is not a move.")
    return write_move(state, plainest(state, actor, move))
