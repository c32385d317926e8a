"""A trial's findings, as the figures that a GM wants."""

from dataclasses import dataclass

import msgspec

from engine.scenario.trial import Findings
from engine.world.prepared import StageEntry
from games.models import Trial
from games.reads.reader import Reader


@dataclass(frozen=True)
class Cost:
    """What a stage cost one character: the shares of runs down and dead, and each meter's mean change."""

    name: str
    down: float
    dead: float
    changes: dict[str, float]


@dataclass(frozen=True)
class Figures:
    runs: int
    outcomes: dict[str, float]
    # The median, and the range that leaves out the quickest and the slowest tenth.
    rounds: int
    fewest_rounds: int
    most_rounds: int
    anyone_down: float
    costs: list[Cost]


@dataclass(frozen=True)
class SeenTrial:
    row: Trial
    figures: Figures | None
    # Whether the party or the stage may have changed since.
    is_stale: bool


def latest_trial(reader: Reader, stage: StageEntry) -> SeenTrial | None:
    row = Trial.objects.filter(campaign=reader.campaign, stage=stage.key).first()
    if row is None:
        return None
    figures = _figures(msgspec.json.decode(row.findings, type=Findings)) if row.findings else None
    return SeenTrial(row, figures, bool(figures) and row.game_seq != reader.campaign.game_seq)


def _figures(findings: Findings) -> Figures:
    runs = findings.runs
    return Figures(
        runs,
        {name: count / runs for name, count in sorted(findings.outcomes.items(), key=lambda each: -each[1])},
        findings.rounds_within(0.5),
        findings.rounds_within(0.1),
        findings.rounds_within(0.9),
        findings.costly / runs,
        [
            Cost(
                toll.name,
                toll.down / runs,
                toll.dead / runs,
                {name: -lost / runs for name, lost in toll.lost.items() if lost},
            )
            for toll in findings.tolls.values()
        ],
    )
