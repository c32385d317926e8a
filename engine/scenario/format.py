"""The tables and keys of a scenario file."""

from msgspec import Struct, field

from engine.rulings import Verdict
from engine.state import OptionValue
from engine.world.room import Range, RoomKind

GM = "gm"


class ThresholdEntry(Struct, frozen=True):
    at: int
    rising: bool = False
    condition: str = ""
    then: list[str] = []


class MeterEntry(Struct, frozen=True):
    name: str
    maximum: int
    start: int | None = None
    regenerates: int = 0
    every: int = 1
    only_if: str = ""
    unless: str = ""
    thresholds: list[ThresholdEntry] = []
    characters: list[str] = []


class RoomEntry(Struct, frozen=True):
    """`locked` and `secret` are of the door that `from` makes. Players see `plain` before `name`."""

    name: str
    kind: RoomKind | None = None
    range: Range = "close"
    open: bool = False
    reached_from: str = field(default="", name="from")
    locked: bool = False
    secret: bool = False
    x: int | None = None
    y: int | None = None
    plain: str = ""
    found: list[str] = []
    on_clear: list[str] = []


class DoorEntry(Struct, frozen=True):
    between: list[str]
    locked: bool = False
    secret: bool = False


class SceneEntry(Struct, frozen=True):
    name: str
    free_play: bool = False
    values: dict[str, OptionValue] = {}


class CharacterEntry(Struct, frozen=True):
    name: str
    npc: bool = False
    hidden: bool = False
    member: str = ""
    kept: bool = False
    room: str = ""
    scene: str = ""
    stats: dict[str, int] = {}
    pools: dict[str, int] = {}
    items: list[str] = []
    money: int = 0
    traits: list[str] = []
    conditions: list[str] = []
    sheet: dict[str, str] = {}
    reactions: dict[str, str] = {}
    tactic: list[str] = []
    wanders: bool = False
    group: str = ""


class TimerEntry(Struct, frozen=True):
    name: str
    length: int | str
    hidden: bool = False
    repeats: bool = False
    turns: bool = False
    scene: str = ""
    then: list[str] = []


class StepEntry(Struct, frozen=True):
    verdict: Verdict = "default"
    move: str = ""
    roll: str = ""
    at_least: int | None = None
    at_most: int | None = None
    modifiers: dict[str, int] = {}
    then: list[str] = []
    on_success: list[str] = []
    on_failure: list[str] = []


class CallEntry(Struct, frozen=True):
    name: str
    roll: str
    at_least: int | None = None
    at_most: int | None = None
    on_success: list[str] = []
    on_failure: list[str] = []


class TurnEntry(Struct, frozen=True):
    by: str = ""
    autopilot: bool = False
    repeat: int = 1
    before: list[str] = []
    cheats: dict[str, int | str] = {}
    whispers: dict[str, list[str]] = {}
    actions: dict[str, list[str]] = {}
    withdraw: list[str] = []
    faces: dict[str, list[int]] = {}
    rulings: dict[str, list[StepEntry]] = {}
    order: list[str] = []
    hold: list[str] = []
    calls: list[CallEntry] = []
    then: list[str] = []
    expect: list[str] = []


class Scenario(Struct, frozen=True):
    ruleset: str
    title: str = "Untitled"
    premise: str = ""
    first_turn: int = 1
    recap: str = ""
    starter: str = GM
    options: dict[str, OptionValue] = {}
    scene: dict[str, OptionValue] = {}
    stats: dict[str, int] = {}
    scenes: list[SceneEntry] = []
    meters: list[MeterEntry] = []
    rooms: list[RoomEntry] = []
    doors: list[DoorEntry] = []
    characters: list[CharacterEntry] = []
    timers: list[TimerEntry] = []
    turns: list[TurnEntry] = []
