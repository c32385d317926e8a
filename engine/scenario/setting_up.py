"""Builds a scenario's world in a campaign, by the commands that its GM would give."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec.structs import replace

from engine.commands import Command
from engine.commands.adjust import SetReactions
from engine.commands.campaign import ChangeCampaign
from engine.commands.cast import AddCharacter
from engine.commands.moving_in import KeepSeat
from engine.commands.npcs import SetPlan
from engine.commands.rooms import SetDoor, SetRoom, SetRoomSecrets
from engine.commands.scenes import ChangeScene, SplitScene
from engine.commands.sheets import DefineMeter, DefineStat
from engine.consequence import AddTrait, ChangeMoney, SetMaximum, SetMeter, StartTimer
from engine.events import Fact
from engine.mechanics import room_secrets
from engine.names import did_you_mean, figure_key, name_key
from engine.refusal import Refusal
from engine.scenario import format as entries
from engine.scenario.format import Scenario
from engine.scenario.names import character_named, consequences, room_named, scene_named
from engine.scenario.own_rules import name_own_rules, set_up_own_rules
from engine.scenario.place import at
from engine.sheet import read_trait
from engine.state import State
from engine.turn import Dice, Turn
from engine.typed_consequences.reading import read_amount
from engine.world.meter import MeterRule, Regeneration, Threshold
from engine.world.scene import MAIN_SCENE

Entry = TypeVar("Entry")


def set_up(state: State, scenario: Scenario, source: Dice, moment: int) -> list[Fact]:
    """For a campaign just started with the scenario's ruleset. Its players' characters are left unclaimed."""
    if name_key(scenario.ruleset) != state.ruleset:
        raise Refusal(f"This scenario is for {scenario.ruleset}, but the campaign plays {state.ruleset}.")
    return _Builder(Turn(state, source, moment)).build(scenario)


class _Builder:
    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._gm = turn.state.starter
        turn.setting_up = True

    @property
    def _state(self) -> State:
        return self._turn.state

    def build(self, scenario: Scenario) -> list[Fact]:
        with at("options"):
            self._give(ChangeCampaign(self._gm, options=scenario.options))
        with at("scene"):
            self._main_scene(scenario)
        with at("stats"):
            for name, value in scenario.stats.items():
                self._give(DefineStat(self._gm, name, value))
        name_own_rules(self._turn, scenario)
        self._each("scenes", scenario.scenes, self._scene)
        self._each("rooms", scenario.rooms, self._room)
        # Players go in first, because an NPC is shown to whoever is there when it arrives.
        self._each("characters", scenario.characters, lambda entry: self._character(entry, npcs=False))
        self._each("characters", scenario.characters, lambda entry: self._character(entry, npcs=True))
        # Doors come after them, so that nobody is told of the ways out of another's room.
        self._each("rooms", scenario.rooms, self._way_in)
        self._each("doors", scenario.doors, self._door)
        # Thresholds may name any meter, so they are read once all are there.
        self._each("meters", scenario.meters, lambda entry: self._meter(entry, []))
        self._each("characters", scenario.characters, self._own_pools)
        self._each("meters", scenario.meters, lambda entry: self._meter(entry, entry.thresholds))
        set_up_own_rules(self._turn, scenario)
        self._each("timers", scenario.timers, self._timer)
        self._each("rooms", scenario.rooms, self._secrets)
        self._each("characters", scenario.characters, self._finish)
        return self._turn.facts

    def _give(self, command: Command) -> None:
        for fact in command.decide(self._state):
            self._turn.add(fact)

    def _each(self, table: str, listed: Iterable[Entry], build: Callable[[Entry], None]) -> None:
        for number, entry in enumerate(listed, 1):
            with at(f"{table}[{number}]"):
                build(entry)

    def _main_scene(self, scenario: Scenario) -> None:
        values = {figure_key(name): value for name, value in scenario.scene.items()}
        name, free_play = values.pop("name", MAIN_SCENE.name), values.pop("free_play", False)
        if not isinstance(free_play, bool):
            raise Refusal("free_play must be true or false.")
        if scenario.scene:
            self._give(ChangeScene(self._gm, MAIN_SCENE.id, str(name), free_play, values))

    def _scene(self, entry: entries.SceneEntry) -> None:
        self._give(SplitScene(self._gm, entry.name, free_play=entry.free_play))
        self._give(ChangeScene(self._gm, self._state.last_id, values=entry.values))

    def _room(self, entry: entries.RoomEntry) -> None:
        kind = entry.kind or ("spoke" if entry.reached_from else "hub")
        self._give(
            SetRoom(self._gm, entry.plain or entry.name, kind, entry.range, entry.open, entry.x, entry.y)
        )
        if entry.plain:
            self._give(SetRoomSecrets(self._gm, self._state.last_id, entry.name))

    def _secrets(self, entry: entries.RoomEntry) -> None:
        room = room_named(self._state, entry.name)
        with at("found"):
            found = consequences(self._state, entry.found)
        with at("on_clear"):
            on_clear = consequences(self._state, entry.on_clear)
        self._give(SetRoomSecrets(self._gm, room, self._state.true_names().get(room, ""), found, on_clear))
        if any(each.room == room for each in self._state.party()):
            room_secrets.learn_name(self._turn, room)

    def _way_in(self, entry: entries.RoomEntry) -> None:
        if entry.reached_from:
            with at("from"):
                self._door(entries.DoorEntry([entry.reached_from, entry.name], entry.locked, entry.secret))
        elif entry.locked or entry.secret:
            raise Refusal(
                "“locked” and “secret” describe the door to this room. Say where it is with “from”."
            )

    def _door(self, entry: entries.DoorEntry) -> None:
        if len(entry.between) != 2:
            raise Refusal("A door is between two rooms.")
        first, second = (room_named(self._state, name) for name in entry.between)
        self._give(SetDoor(self._gm, (first, second), entry.locked, entry.secret))

    def _character(self, entry: entries.CharacterEntry, *, npcs: bool) -> None:
        state, known = self._state, {*self._turn.ruleset.base_stats, *self._state.screen.stats}
        if (entry.npc or entry.hidden) != npcs:
            return
        with at("stats"):
            for name in entry.stats:
                if self._turn.ruleset.base_stats and figure_key(name) not in known:
                    hint = did_you_mean(name, sorted(known)) or " A stat of your own goes in [stats] first."
                    raise Refusal(f"There is no stat “{name}”.{hint}")
        with at("room"):
            room = room_named(state, entry.room) if entry.room else next(iter(state.rooms), None)
        with at("scene"):
            scene = scene_named(state, entry.scene) if entry.scene else MAIN_SCENE.id
        command = AddCharacter(
            self._gm, entry.name, entry.stats, npcs, entry.hidden, entry.sheet, tuple(entry.items)
        )
        self._give(replace(command, unclaimed=not npcs, room=room, scene=scene))

    def _meter(self, entry: entries.MeterEntry, thresholds: list[entries.ThresholdEntry]) -> None:
        with at("thresholds"):
            read = [
                Threshold(e.at, e.rising, e.condition, consequences(self._state, e.then)) for e in thresholds
            ]
        regeneration = Regeneration(entry.regenerates, entry.every, entry.only_if, entry.unless)
        rule = MeterRule(entry.name, entry.maximum, entry.start, regeneration, tuple(read))
        sheets: list[int | None] = [character_named(self._state, name).id for name in entry.characters]
        for sheet in sheets or [None]:
            self._give(DefineMeter(self._gm, rule, sheet))

    def _own_pools(self, entry: entries.CharacterEntry) -> None:
        """Where neither the ruleset nor the file defines any meter, a pool makes one."""
        character = character_named(self._state, entry.name)
        with at("pools"):
            for name, value in entry.pools.items():
                if not character.meters:
                    self._give(DefineMeter(self._gm, MeterRule(name, max(value, 1)), character.id))

    def _timer(self, entry: entries.TimerEntry) -> None:
        with at("then"):
            then = consequences(self._state, entry.then)
        scene = scene_named(self._state, entry.scene) if entry.scene else MAIN_SCENE.id
        length, counts = read_amount(str(entry.length)), entry.turns
        timer = StartTimer(
            entry.name, length, entry.hidden, entry.repeats, "turns" if counts else "rounds", scene, then
        )
        self._turn.impose([timer], strict=True)

    def _finish(self, entry: entries.CharacterEntry) -> None:
        turn, character = self._turn, character_named(self._state, entry.name)
        with at("pools"):
            for name, value in entry.pools.items():
                if value > character.meter(name).maximum:
                    turn.impose([SetMaximum(character.id, name, value)], strict=True)
                if value != turn.pool(character, name).value:
                    turn.impose([SetMeter(character.id, name, value)], strict=True)
        with at("traits"):
            traits = map(read_trait, entry.traits)
            turn.impose(
                [AddTrait(character.id, each.name, each.modifier, each.always) for each in traits],
                strict=True,
            )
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
                self._give(
                    SetPlan(self._gm, character.id, "\n".join(entry.tactic), entry.wanders, entry.group)
                )
