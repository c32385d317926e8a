"""Writes a campaign as a scenario file: its rules, and if wanted, its world as it stands."""

import re

import msgspec
import tomli_w
from msgspec.structs import replace

from engine.consequence import Consequence
from engine.effects.mentions import write_who
from engine.mechanics.grid.tokens import apart
from engine.packs.format import NOT_RULES
from engine.reading.consequences.writing import write_consequence
from engine.reading.grids import write_grid
from engine.reading.meters import MeterEntry, ThresholdEntry
from engine.reading.own_entries import EFFECT_PARTS
from engine.refusal import Refusal
from engine.ruleset.lookup import ruleset_named
from engine.scenario.format import Scenario, SceneEntry
from engine.scenario.own_rules import with_own_rules
from engine.scenario.reading import read_scenario
from engine.scenario.sheet_entries import character_entry
from engine.scenario.waiting_effects import exported_lines
from engine.world.character import Character
from engine.world.meter import MeterRule, Regeneration
from engine.world.prepared import CharacterEntry, DoorEntry, RoomEntry, TimerEntry
from engine.world.room import Door, Room, RoomSecrets
from engine.world.scene import MAIN_SCENE, Scene
from engine.world.screen import EVERY_SHEET
from engine.world.state import State
from engine.world.timer import Timer
from engine.world.value import OptionValue


def write_scenario(scenario: Scenario, *, with_world: bool = True) -> str:
    """Returns the scenario as TOML, after reading it back, so that nobody shares a file that fails."""
    text = tomli_w.dumps(msgspec.to_builtins(scenario), multiline_strings=True)
    try:
        read_scenario(text.encode(), however_long=True)
    except Refusal as refusal:
        advice = "Mend that first." if with_world else "Save it with the world, which it may name."
        raise Refusal(f"The file would not load. {refusal} {advice}") from None
    return text


def scenario_of(state: State, *, with_world: bool) -> Scenario:
    """Returns the scenario that would set up this state again. The state must be a GM's."""
    ruleset, main = ruleset_named(state.ruleset), state.scene(MAIN_SCENE.id)
    defaults = {each.name: each.default for each in ruleset.options if each.name not in NOT_RULES}
    scenario = Scenario(
        state.ruleset,
        state.title,
        options={name: each for name, each in state.options.items() if defaults.get(name, each) != each},
        scene=_values(state, main) | ({"free_play": True} if main.free_play else {}),
        stats=state.screen.stats,
        meters=[_meter(state, each) for each in state.screen.meter_rules.get(EVERY_SHEET, {}).values()],
    )
    scenario = with_own_rules(scenario, state)
    tables = [replace(e, bands=[_by_name(state, band) for band in e.bands]) for e in scenario.tables]
    own = [
        replace(e, **{part: [_by_name(state, line) for line in getattr(e, part)] for part in EFFECT_PARTS})
        for e in scenario.entries
    ]
    scenario = replace(scenario, tables=tables, entries=own)
    return _with_world(scenario, state) if with_world else scenario


def _with_world(scenario: Scenario, state: State) -> Scenario:
    """Adds the world, but for what the present chapter brought, since the file opens with that stage.

    What any other stage brought is in the world, so that stage is listed as played.
    """
    plot = state.screen.plot
    opening = next((plot.stages[key].name for key in (plot.current, plot.opening) if key in plot.stages), "")
    brought = plot.brought if opening else ()
    begun = (plot.stages[key] for key in plot.begun)
    cast = [each for each in state.cast() if each.id not in brought]
    own_meters = [
        replace(_meter(state, rule), characters=[each.name])
        for each in cast
        for rule in state.screen.meter_rules.get(each.id, {}).values()
    ]
    main = state.scene(MAIN_SCENE.id)
    return replace(
        scenario,
        scene=scenario.scene | ({} if main.name == MAIN_SCENE.name else {"name": main.name}),
        scenes=[scene_entry(state, e) for e in state.all_scenes() if e is not main],
        opening=opening,
        played=[each.name for each in begun if each.name != opening and not each.ending],
        stages=list(plot.stages.values()),
        meters=scenario.meters + own_meters,
        rooms=[room_entry(state, each) for each in state.rooms.values()],
        doors=[
            DoorEntry([state.room_names()[key] for key in each.rooms], each.locked, each.secret)
            for each in state.doors.values()
        ],
        characters=[_character(state, each, cast) for each in sorted(cast, key=lambda each: each.is_npc)],
        timers=[timer_entry(state, each) for each in state.timers.values() if each.id not in brought],
    )


def scene_entry(state: State, scene: Scene) -> SceneEntry:
    return SceneEntry(scene.name, scene.free_play, _values(state, scene))


def _values(state: State, scene: Scene) -> dict[str, OptionValue]:
    """Returns the scene's values that a file may set: those that the ruleset declares, if it has any."""
    declared = ruleset_named(state.ruleset).scene_values
    return {name: value for name, value in scene.values.items() if name in declared or not declared}


def _lines(state: State, consequences: tuple[Consequence, ...]) -> list[str]:
    return [_by_name(state, write_consequence(state, each)) for each in consequences]


def _by_name(state: State, line: str) -> str:
    """Replaces each `#id` in a line by a name, since an id means something else in another campaign."""

    def name(found: re.Match[str]) -> str:
        thing = state.thing(int(found[1]))
        return "something gone" if thing is None or isinstance(thing, Door) else thing.name

    return re.sub(r"(?<!\S)#([0-9]{1,9})\b", name, line)


def _meter(state: State, rule: MeterRule) -> MeterEntry:
    regains = rule.regeneration or Regeneration(0)
    return MeterEntry(
        rule.name,
        rule.maximum,
        start=rule.start,
        regenerates=regains.amount,
        every=regains.period,
        only_if=regains.only_if,
        unless=regains.unless,
        thresholds=[
            ThresholdEntry(each.at, each.rising, each.condition, _lines(state, each.then))
            for each in rule.thresholds
        ],
    )


def _scene_name(state: State, key: int) -> str:
    return "" if key == MAIN_SCENE.id else state.scene(key).name


def room_entry(state: State, room: Room) -> RoomEntry:
    secrets, grid = state.screen.room_secrets.get(room.id, RoomSecrets()), state.screen.grids.get(room.id)
    return RoomEntry(
        secrets.true_name or room.name,
        room.kind,
        room.range,
        room.open,
        x=room.x,
        y=room.y,
        plain=room.name if secrets.true_name else "",
        found=_lines(state, secrets.found),
        on_clear=_lines(state, secrets.on_clear),
        # A picture stays with its campaign.
        grid=write_grid(replace(grid, backdrop=None)) if grid else None,
    )


def timer_entry(state: State, timer: Timer) -> TimerEntry:
    fuse = state.screen.fuses[timer.id]
    return TimerEntry(
        timer.name,
        timer.size or timer.left if fuse.again is None else fuse.again,
        fuse.hidden,
        fuse.again is not None,
        timer.counts == "turns",
        _scene_name(state, timer.scene),
        _lines(state, (*fuse.then, *exported_lines(state, timer.id))),
        clock=bool(timer.size),
        filled=timer.size and timer.size - timer.left,
    )


def _character(state: State, character: Character, cast: list[Character]) -> CharacterEntry:
    room = "" if character.room is None else state.room_names()[character.room]
    scene, at = _scene_name(state, character.scene), _own_square(state, character)
    # An id would mean someone else in the file, so only one whose name can be written is a cause.
    named = [
        each.id for each in cast if each.name == write_who(state, each.id) and not {*",()"} & {*each.name}
    ]
    return replace(character_entry(state, character, named), room=room, scene=scene, at=at)


def _own_square(state: State, character: Character) -> str:
    """A file gives a square to one token only. One that shares it, as the dead may, goes without."""
    sharing = [each for each in state.cast() if apart(character, each) == 0]
    first = min(sharing, key=lambda each: (each.is_out, each.is_npc, each.id), default=character)
    return character.at if first.id == character.id else ""
