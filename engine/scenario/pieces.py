"""One prepared thing as a file of its own. It has a scenario file's keys, and any campaign can take it in."""

from typing import Literal

import msgspec
import tomli_w
from msgspec import Struct
from msgspec.structs import replace

from engine.commands.own_rules import TypedFormula
from engine.events import log
from engine.history.renaming.replacement import Replacement
from engine.names import name_key
from engine.reading.error_paths import ScenarioError
from engine.reading.meters import MeterEntry
from engine.reading.own_entries import TypedEntry, write_own_entry
from engine.reading.tables import TypedTable
from engine.reading.toml_files import conformed, decoded, parsed
from engine.refusal import Refusal
from engine.scenario.format import SceneEntry
from engine.scenario.reading import MAX_OWN_BYTES
from engine.scenario.saving import room_entry, scenario_of, scene_entry, timer_entry
from engine.scenario.sheet_entries import unhurt_copy
from engine.world.entry_layers import EntryLayers
from engine.world.prepared import CharacterEntry, RoomEntry, StageEntry, TimerEntry
from engine.world.state import State

Kind = Literal[
    "stages",
    "characters",
    "rooms",
    "timers",
    "entries",
    "tables",
    "meters",
    "stats",
    "formulas",
    "scenes",
    "pages",
]


class PageEntry(Struct, frozen=True, omit_defaults=True):
    title: str
    text: str = ""
    folder: str = ""


class Rules(Struct, frozen=True, omit_defaults=True):
    stats: dict[str, int] = {}
    meters: list[MeterEntry] = []
    formulas: list[TypedFormula] = []
    tables: list[TypedTable] = []
    entries: list[TypedEntry] = []


class Pieces(Rules, frozen=True):
    """`needs` has the GM's own rules that the rest names. A campaign takes only those that it lacks."""

    rooms: list[RoomEntry] = []
    characters: list[CharacterEntry] = []
    timers: list[TimerEntry] = []
    stages: list[StageEntry] = []
    scenes: list[SceneEntry] = []
    pages: list[PageEntry] = []
    needs: Rules = Rules()


def read_pieces(data: bytes) -> Pieces:
    if len(data) > MAX_OWN_BYTES:
        raise ScenarioError("", f"The file may be up to {MAX_OWN_BYTES // 1024} KB. Split it up.")
    table = parsed(decoded(data))
    if "ruleset" in table:
        raise Refusal(
            "That file is a whole game. Start a campaign from it, or if it is a pack, upload it as one."
        )
    pieces = conformed(table, Pieces)
    if replace(pieces, needs=Rules()) == Pieces():
        raise Refusal("There is nothing in that file to add.")
    return without_pictures(pieces)


def write_pieces(pieces: Pieces) -> str:
    return tomli_w.dumps(msgspec.to_builtins(pieces), multiline_strings=True)


def piece_of(state: State, kind: Kind, name: str) -> Pieces:
    """Returns the thing of that name, with what it needs. The state must be a GM's."""
    if kind == "stats" and name in state.screen.stats:
        return Pieces(stats={name: state.screen.stats[name]})
    found = [e for e in _all_of(state, kind, name) if kind == "rooms" or name_key(e.name) == name_key(name)]
    if not found:
        raise Refusal(
            f"There is nothing called “{name[:80]}” to download. It may have been renamed or removed."
        )
    return with_needs(state, Pieces(**{kind: found[:1]}))  # type: ignore[arg-type]


def with_needs(state: State, pieces: Pieces) -> Pieces:
    """Adds each of the GM's own rules whose name the pieces spell, and then those that these spell."""
    own = scenario_of(state, with_world=False)
    listed = {
        kind: [e for e in getattr(own, kind) if e not in getattr(pieces, kind)]
        for kind in Rules.__struct_fields__[1:]
    }
    needs = Rules()
    while True:
        text = log.encode(replace(pieces, needs=needs))
        more = Rules(
            {name: value for name, value in own.stats.items() if _spells(text, name)},
            **{kind: [e for e in rules if _spells(text, e.name)] for kind, rules in listed.items()},
        )
        if more == needs:
            return without_pictures(replace(pieces, needs=needs))
        needs = more


def without_pictures(pieces: Pieces) -> Pieces:
    """A picture stays with its campaign."""

    def bare(rooms: list[RoomEntry]) -> list[RoomEntry]:
        return [replace(each, grid=each.grid and replace(each.grid, picture=None)) for each in rooms]

    stages = [replace(each, rooms=bare(each.rooms)) for each in pieces.stages]
    return replace(pieces, rooms=bare(pieces.rooms), stages=stages)


def _spells(text: str, name: str) -> bool:
    return Replacement(name, "").is_in(text.replace("@target_", "@"))


def _all_of(
    state: State, kind: Kind, name: str
) -> list[CharacterEntry | RoomEntry | TimerEntry | SceneEntry | TypedEntry]:
    """Whatever ties a thing to its place in this campaign is left out."""
    match kind:
        case "characters":
            npcs = (each for each in state.cast() if each.is_npc and name_key(each.name) == name_key(name))
            return [replace(unhurt_copy(state, each), conditions=[]) for each in npcs]
        case "rooms":
            rooms = (replace(room_entry(state, each), x=None, y=None) for each in state.rooms.values())
            return [each for each in rooms if name_key(name) in (name_key(each.name), name_key(each.plain))]
        case "timers":
            return [replace(timer_entry(state, each), scene="") for each in state.timers.values()]
        case "scenes":
            return [scene_entry(state, each) for each in state.all_scenes()]
        case "stats":
            return []
        case "entries" if name_key(name) not in state.own.all_entries:
            entry = EntryLayers(state).get(name_key(name))
            return [write_own_entry(state, entry)] if entry else []
    return list(getattr(scenario_of(state, with_world=False), kind))
