"""Puts prepared rooms, characters and timers into a game, by the commands that its GM would give."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec.structs import replace

from engine.commands import creation
from engine.commands.adjust import SetReactions
from engine.commands.cast import AddCharacter
from engine.commands.command import Command, give
from engine.commands.grids import SetGrid
from engine.commands.moving_in import KeepSeat
from engine.commands.npcs import SetPlan
from engine.commands.rooms import SetDoor, SetRoom, SetRoomSecrets
from engine.commands.scenes import ChangeScene
from engine.commands.sheets import DefineMeter
from engine.consequence import AddTrait, ChangeMoney, SetMaximum, SetMeter, ShiftTimer, StartTimer
from engine.effects.creatures import creature_named
from engine.mechanics import meters, room_secrets, sight, timers
from engine.mechanics.amounts import read_amount
from engine.mechanics.formulas import formula_for
from engine.mechanics.grid.moving import put_token
from engine.mechanics.grid.placing import occupant
from engine.mechanics.scene_values import scenes_meant
from engine.names import did_you_mean, figure_key, name_key, numbered
from engine.reading.error_paths import at
from engine.reading.grids import read_grid
from engine.reading.notation import sheet_meters
from engine.reading.whole_names import character_named, consequences, room_named, scene_named
from engine.refusal import Refusal
from engine.ruleset.lookup import ruleset_named
from engine.ruleset.pack_choices import is_learnt
from engine.sheet import read_trait
from engine.squares import name_of, square_of
from engine.turn import Turn
from engine.world.character import Character
from engine.world.limits import MAX_ON_SHEET, MAX_THINGS, at_most, within
from engine.world.meter import Meter, MeterRule
from engine.world.prepared import CharacterEntry, DoorEntry, RoomEntry, StageEntry, TimerEntry
from engine.world.state import State

Entry = TypeVar("Entry")


def copies(cast: list[CharacterEntry], on_stage: list[str]) -> list[list[CharacterEntry]]:
    """Repeats each entry as its count says, numbering the copies and any name that is already in play."""
    taken, found = [*on_stage, *(each.name for each in cast)], []
    for number, entry in enumerate(cast, 1):
        with at(f"characters[{number}].count"):
            within(entry.count, "The count", 1, MAX_ON_SHEET)
            at_most(len(taken) + entry.count, 2 * MAX_THINGS, "characters")
        names = [] if name_key(entry.name) in map(name_key, on_stage) else [entry.name]
        while len(names) < entry.count:
            names.append(numbered(entry.name, taken))
            taken.append(names[-1])
        found.append([replace(entry, name=name) for name in names])
    return found


class Placer:
    def __init__(self, turn: Turn, scene: int | None = None) -> None:
        self._turn = turn
        self._gm = turn.state.gms()[0]
        # For whatever does not say where it is. None is with the party.
        self._usual_room: int | None = None
        self._usual_scene = scene
        self._given_squares: set[int] = set()

    @property
    def _state(self) -> State:
        return self._turn.state

    def place(self, stage: StageEntry) -> None:
        """Places a stage. NPCs are set up hidden and then shown, and a room already on the map is kept."""
        turn = self._turn
        with at("values"):
            for scene in scenes_meant(turn) if stage.values else ():
                self._give(ChangeScene(self._gm, scene.id, values=stage.values))
        drawn = {name_key(name) for _, name in self._state.all_room_names()}

        def if_new(build: Callable[[RoomEntry], None]) -> Callable[[RoomEntry], None]:
            return lambda room: None if name_key(room.name) in drawn else build(room)

        self._each("rooms", stage.rooms, if_new(self._room))
        self._each("rooms", stage.rooms, self._grid)
        self._usual_room = room_named(self._state, stage.rooms[0].name) if stage.rooms else None
        cast = copies(stage.characters, [each.name for each in self._state.cast()])
        self._each_copy(cast, lambda entry: self._character(replace(entry, hidden=True), npcs=True))
        self._each("rooms", stage.rooms, if_new(self._way_in))
        self._each("doors", stage.doors, self._door)
        self._each_copy(cast, self._own_pools)
        self._each_copy(cast, lambda entry: self._finish(entry, at_full=True))
        self._each_copy(cast, self._show)
        self._each("rooms", stage.rooms, if_new(self._secrets))
        self._each("timers", stage.timers, self._restart)

    def _show(self, entry: CharacterEntry) -> None:
        if not entry.hidden:
            sight.reveal(self._turn, character_named(self._state, entry.name), True)

    def _restart(self, entry: TimerEntry) -> None:
        for timer in self._state.timers.values():
            if name_key(timer.name) == name_key(entry.name):
                timers.remove(self._turn, timer)
        self._timer(entry)

    def _each_copy(self, cast: list[list[CharacterEntry]], build: Callable[[CharacterEntry], None]) -> None:
        for number, alike in enumerate(cast, 1):
            with at(f"characters[{number}]"):
                for entry in alike:
                    build(entry)

    def _give(self, command: Command) -> None:
        give(self._turn, command)

    def _each(self, table: str, listed: Iterable[Entry], build: Callable[[Entry], None]) -> None:
        for number, entry in enumerate(listed, 1):
            with at(f"{table}[{number}]"):
                build(entry)

    def _room(self, entry: RoomEntry) -> None:
        kind = entry.kind or ("spoke" if entry.reached_from else "hub")
        self._give(
            SetRoom(self._gm, entry.plain or entry.name, kind, entry.range, entry.open, entry.x, entry.y)
        )
        if entry.plain:
            self._give(SetRoomSecrets(self._gm, self._state.last_id, entry.name))

    def _grid(self, entry: RoomEntry) -> None:
        if entry.grid:
            with at("grid"):
                self._give(SetGrid(self._gm, room_named(self._state, entry.name), read_grid(entry.grid)))

    def _secrets(self, entry: RoomEntry) -> None:
        room = room_named(self._state, entry.name)
        with at("found"):
            found = consequences(self._state, entry.found)
        with at("on_clear"):
            on_clear = consequences(self._state, entry.on_clear)
        self._give(SetRoomSecrets(self._gm, room, self._state.true_names().get(room, ""), found, on_clear))
        if any(each.room == room for each in self._state.party()):
            room_secrets.learn_name(self._turn, room)

    def _way_in(self, entry: RoomEntry) -> None:
        if entry.reached_from:
            with at("from"):
                self._door(DoorEntry([entry.reached_from, entry.name], entry.locked, entry.secret))
        elif entry.locked or entry.secret:
            raise Refusal(
                "“locked” and “secret” describe the door to this room. Say where it is with “from”."
            )

    def _door(self, entry: DoorEntry) -> None:
        if len(entry.between) != 2:
            raise Refusal("A door is between two rooms.")
        first, second = (room_named(self._state, name) for name in entry.between)
        self._give(SetDoor(self._gm, (first, second), entry.locked, entry.secret))

    def _character(self, entry: CharacterEntry, *, npcs: bool) -> None:
        state, ruleset = self._state, ruleset_named(self._state.ruleset)
        if (entry.npc or entry.hidden) != npcs:
            return
        known = {*ruleset.base_stats, *ruleset.rare_stats, *state.screen.stats, *sheet_meters(state)}
        with at("stats"):
            for name in entry.stats:
                if ruleset.base_stats and not (figure_key(name) in known or ruleset.rare_stat(name)):
                    hint = did_you_mean(name, sorted(known)) or " A stat of your own goes in [stats] first."
                    raise Refusal(f"There is no stat “{name}”.{hint}")
        if entry.like:
            with at("like"):
                creature_named(state, entry.like)
        with at("room"):
            room = room_named(state, entry.room) if entry.room else self._usual_room
        with at("scene"):
            scene = scene_named(state, entry.scene) if entry.scene else self._usual_scene
        # A number that is given counts all that the sheet has, so these come with the items.
        learnt = [each for each in entry.traits if is_learnt(state, each)]
        command = AddCharacter(
            self._gm, entry.name, entry.stats, npcs, entry.hidden, entry.sheet, (*entry.items, *learnt)
        )
        self._give(replace(command, like=entry.like, unclaimed=not npcs, room=room, scene=scene, at=entry.at))
        if entry.at and entry.count == 1:
            with at("at"):
                self._claim_square(self._state.characters[state.last_id + 1], name_of(square_of(entry.at)))

    def _claim_square(self, character: Character, square: str) -> None:
        """One of the same file that was given no square makes way."""
        other = occupant(self._state, character, square_of(square))
        if other and other.id in self._given_squares:
            raise Refusal(f"{other.name} is at {square} already.")
        if other and self._turn.setting_up:
            put_token(self._turn, other, [character.at], "placed")
            put_token(self._turn, self._turn.sheet(character), [square], "placed")
            sight.refresh(self._turn)
        self._given_squares.add(character.id)

    def _own_pools(self, entry: CharacterEntry) -> None:
        """Defines a meter for each pool, if the sheet was given none or another sheet has that meter."""
        character = character_named(self._state, entry.name)
        defined = character.meters.keys() - map(figure_key, entry.stats)
        with at("pools"):
            for name, value in entry.pools.items():
                key = figure_key(name)
                if key not in character.meters and (not defined or key in sheet_meters(self._state)):
                    self._give(DefineMeter(self._gm, MeterRule(name, max(value, 1)), character.id))

    def _timer(self, entry: TimerEntry) -> None:
        with at("then"):
            then = consequences(self._state, entry.then)
        scene = scene_named(self._state, entry.scene) if entry.scene else self._usual_scene
        length = read_amount(str(entry.length))
        timer = StartTimer(entry.name, length, entry.hidden, entry.repeats, scene=scene, then=then)
        timer = replace(timer, counts="ticks" if entry.clock else "turns" if entry.turns else "rounds")
        self._turn.impose(
            [timer, *([ShiftTimer(entry.name, -entry.filled)] if entry.filled else [])], strict=True
        )

    def _finish(self, entry: CharacterEntry, *, at_full: bool = False) -> None:
        """Fills in the rest of a sheet. With `at_full`, a pool also sets its meter's maximum.

        A maximum that the entry sets itself is left alone.
        """
        turn, character = self._turn, character_named(self._state, entry.name)
        with at("then"), turn.aside(f"sheet:{character.id}", character.id, turn.audience):
            then = consequences(self._state, entry.then, character.id)
            turn.impose(then, strict=True)
        character = turn.sheet(character)
        resized = {figure_key(each.name) for each in then if isinstance(each, SetMaximum)}
        # A trait may bring a meter, such as that of an ability's uses.
        brought = {
            name: each for name, each in entry.pools.items() if figure_key(name) not in character.meters
        }
        pools = {name: each for name, each in entry.pools.items() if name not in brought}
        self._fill(character, pools, resized, at_full)
        with at("traits"):
            traits = map(read_trait, entry.traits)
            turn.impose(
                [AddTrait(character.id, each.name, each.modifier, each.always) for each in traits],
                strict=True,
            )
        self._fill(turn.sheet(character), brought, resized, at_full)
        with at("conditions"):
            turn.impose(
                consequences(self._state, [f"#{character.id} is {each}" for each in entry.conditions]),
                strict=True,
            )
        if entry.kept:
            with at("kept"):
                self._give(KeepSeat(self._gm, character.id, 1))
        if entry.money:
            turn.impose([ChangeMoney(character.id, entry.money)], strict=True)
        if entry.reactions:
            with at("reactions"):
                self._give(SetReactions(self._gm, character.id, entry.reactions))
        if entry.tactic or entry.wanders or entry.group:
            with at("tactic"):
                tactic = "\n".join(entry.tactic) if entry.tactic else None
                self._give(SetPlan(self._gm, character.id, tactic, entry.wanders, entry.group))

    def _fill(self, character: Character, pools: dict[str, int], resized: set[str], at_full: bool) -> None:
        with at("pools"):
            for name, value in pools.items():
                meter = character.meter(name)
                maximum = max(value, meter.maximum)
                if at_full and meter.name not in resized and value < maximum:
                    maximum = self._fitting_maximum(character, meter, value)
                if maximum != meter.maximum:
                    self._turn.impose([SetMaximum(character.id, name, maximum)], strict=True)
                if value != self._turn.pool(character, name).value:
                    self._turn.impose([SetMeter(character.id, name, value)], strict=True)

    def _fitting_maximum(self, character: Character, meter: Meter, value: int) -> int:
        rule = meters.rule_for(self._turn, character, meter.name)
        if rule is None or formula_for(self._state, character, f"max {meter.name}"):
            return meter.maximum
        return creation.sized(rule, value).maximum
