"""Works out how the world would stand if, since some turn, the GM had prepared and nobody had played."""

from collections.abc import Iterable
from functools import reduce

from msgspec.structs import replace

from engine.events import Event, own_rules, screen, sheet, world
from engine.events.campaign import CharacterAdded, CharacterRetired
from engine.events.grid import GridSet, Stepped
from engine.events.history import Retconned
from engine.events.names import PreparedRenamed, Renamed
from engine.events.seat import CharacterReturned
from engine.events.turn import ActionTaken, TurnOpened
from engine.history import edits
from engine.history.renaming.prepared import renamed_again
from engine.history.writes import Write
from engine.mechanics import room_secrets
from engine.world.audience import GM_ONLY
from engine.world.character import Character
from engine.world.plan import Plan
from engine.world.room import Door, Room, RoomSecrets
from engine.world.scene import MAIN_SCENE, Scene
from engine.world.screen import EVERY_SHEET
from engine.world.state import State


def prepared_since(then: State, writes: Iterable[Write]) -> State:
    """Returns `then` with the preparation in the writes that follow it. Audiences are not yet worked out."""
    preparation = _Preparation(then)
    for write in writes:
        preparation.read(write)
    return preparation.result()


class _Preparation:
    """Gathers preparation from writes. A thing is played once players have seen it while something happened.

    Until then, all that the GM does to it untold is preparation. Afterwards, only changing what it is.
    """

    def __init__(self, then: State) -> None:
        self._then = self._kept = then
        self._unplayed = {key for key in then.ids() if (e := then.thing(key)) and e.audience == GM_ONLY}
        # By id, the seq at which each was first played, and at which each new character first acted.
        self._played: dict[int, int] = {}
        self._acted: dict[int, int] = {}
        # The rooms, doors and scenes that play made, each with the seq of its write, and those edited since.
        self._brought: dict[int, int] = {}
        self._edited: set[int] = set()
        self._is_in_a_retcon = False

    def read(self, write: Write) -> None:
        if self._is_in_a_retcon or write.has(Retconned):
            self._pass_over_retcon(write)
        elif write.kind == "untold":
            self._prepare(write)
        else:
            self._note_play(write)

    def result(self) -> State:
        """Returns the prepared state. It drops what play made, unless preparation builds on it.

        A stage's rooms stay or go together.
        """
        kept = self._kept
        needed = self._edited | {
            *(key for each in kept.characters.values() if each.is_npc for key in (each.room, each.scene)),
            *(room for key, each in kept.doors.items() if key not in self._brought for room in each.rooms),
            *(each.scene for each in kept.timers.values()),
        }
        staying = {seq for key, seq in self._brought.items() if key in needed}
        for key, seq in self._brought.items():
            if seq not in staying:
                self._apply(world.ThingRemoved(key))
        rooms = self._kept.rooms.keys()
        doors = {key: each for key, each in self._kept.doors.items() if rooms >= set(each.rooms)}
        grids = {key: each for key, each in self._kept.screen.grids.items() if key in rooms}
        return replace(self._kept, doors=doors, screen=replace(self._kept.screen, grids=grids))

    def _apply(self, event: Event) -> None:
        self._kept = event.apply(self._kept)

    def _add(self, event: Event, key: int) -> None:
        self._apply(event)
        self._unplayed.add(key)

    def _pass_over_retcon(self, write: Write) -> None:
        """Skips a retcon's events, since what it put back was already read. What it dropped stays dropped."""
        for event, _ in write.steps():
            if isinstance(event, Retconned):
                self._unplayed |= {key for key, seq in self._played.items() if seq > event.after}
                self._acted = {key: seq for key, seq in self._acted.items() if seq <= event.after}
        self._is_in_a_retcon = not write.has(TurnOpened)
        if not self._is_in_a_retcon:
            for key in self._kept.ids() - self._then.ids() - write.states[-1].ids():
                self._apply(world.ThingRemoved(key))

    def _note_play(self, write: Write) -> None:
        met = {
            key
            for key in self._unplayed
            for state in (write.states[0], write.states[-1])
            if (thing := state.thing(key)) and thing.audience != GM_ONLY
        }
        for event, before in write.steps():
            key = edits.sheet_of(event)
            if isinstance(event, CharacterAdded) and not event.character.is_npc:
                self._add(event, event.character.id)
            elif write.kind == "told" and key in self._kept.characters and self._is_new_to_play(key):
                self._put(
                    edits.with_equipment_edit(self._kept.characters[key], event, before.characters[key])
                )
            match event:
                case ActionTaken(action) if not action.passed:
                    self._acted.setdefault(action.character, write.seq)
                case world.CharacterShown(shown) if shown.audience != GM_ONLY:
                    met.add(shown.id)
                case world.TimerSet(timer):
                    met.add(timer.id)
                case world.ValueSet(entity) if write.kind == "told" and self._is_new_to_play(entity):
                    self._apply(event)
                case screen.StageBegun(stage) if stage in before.screen.plot.stages:
                    self._apply(screen.StageSet(stage, before.screen.plot.stages[stage]))
                case _:
                    self._note_brought(event, before, write.seq)
        self._played |= dict.fromkeys(met & self._unplayed, write.seq)
        self._unplayed -= met

    def _is_new_to_play(self, key: int) -> bool:
        """Whether the character is new and has not acted, so that even announced changes are preparation."""
        return key in self._kept.characters and key not in self._then.characters and key not in self._acted

    def _note_brought(self, event: Event, before: State, seq: int) -> None:
        match event:
            case world.RoomSet(place) | world.DoorSet(place) | world.SceneSet(place):
                if place.id != MAIN_SCENE.id and before.thing(place.id) is None:
                    self._apply(event)
                    self._brought[place.id] = seq
            case screen.RoomSecretsSet(room, secrets) if secrets and self._brought.get(room) == seq:
                old = room_secrets.of(self._kept, room)
                whole = edits.redone(old, RoomSecrets(), secrets, RoomSecrets.__struct_fields__)
                self._apply(screen.RoomSecretsSet(room, whole))
            case GridSet(room) if self._brought.get(room) == seq and room not in self._kept.screen.grids:
                self._apply(event)

    def _prepare(self, write: Write) -> None:
        # Whatever is prepared afterwards has the new name, and the retcon gives it to the rewound game too.
        if notes := [each.event for each in write.facts if isinstance(each.event, PreparedRenamed)]:
            self._then, self._kept = (reduce(renamed_again, notes, each) for each in (self._then, self._kept))
            return
        # What a formula or an entry does to a sheet depends on the sheet, so it is worked out anew.
        if write.has(own_rules.FormulaSet, own_rules.EntrySet, own_rules.PackSet):
            return
        # A rename is done again on whatever sheets the retcon leaves.
        may_remove, is_a_rename = self._may_remove(write), write.has(Renamed)
        for event, before in write.steps():
            match event:
                case CharacterAdded(character):
                    self._add(event, character.id)
                case world.ThingRemoved() | screen.FuseSet(_, None) if may_remove:
                    self._apply(event)
                case screen.RoomSecretsSet(_, None) | GridSet(_, None) if not may_remove:
                    pass
                case _ if (key := edits.sheet_of(event)) in self._kept.characters:
                    if not (is_a_rename or self._takes_a_rule_away(event, write.states[-1])):
                        self._edit_character(self._kept.characters[key], event, before)
                case _:
                    self._edit_world(event, before)

    def _may_remove(self, write: Write) -> bool:
        """Whether the write's removals are preparation: nothing removed was played, or has anyone in it."""
        removed = {each.thing for each, _ in write.steps() if isinstance(each, world.ThingRemoved)}
        in_use = (key for each in self._kept.billed() for key in (each.room, each.scene))
        return not removed or (removed <= self._unplayed and removed.isdisjoint(in_use))

    def _takes_a_rule_away(self, event: Event, after: State) -> bool:
        """Whether the event removes a stat or meter that every sheet had, which the earlier game may need."""
        old, new = self._then.screen, after.screen
        match event:
            case sheet.StatSet(_, name, None):
                return name in old.stats.keys() - new.stats.keys()
            case sheet.MeterSet(_, name, None):
                was, now = (each.meter_rules.get(EVERY_SHEET, {}) for each in (old, new))
                return name in was and name not in now
        return False

    def _put(self, character: Character) -> None:
        self._kept = self._kept.with_character(character)

    def _edit_character(self, kept: Character, event: Event, before: State) -> None:
        is_unplayed = kept.id in self._unplayed
        match event:
            case screen.PlanSet(key, plan):
                old, base = (each.screen.plans.get(key, Plan()) for each in (before, self._kept))
                plan = edits.redone(base, old, plan or Plan(), edits.PLAN_FIELDS)
                self._apply(screen.PlanSet(key, None if plan == Plan() else plan))
            case CharacterRetired() | CharacterReturned() if is_unplayed:
                self._apply(event)
            case Stepped() | world.CharacterShown() if self._is_on_a_new_grid(kept, before):
                edited = edits.with_any_edit(kept, event, before.characters[kept.id])
                self._put(edited if is_unplayed else replace(kept, at=edited.at))
            case _:
                edit = edits.with_any_edit if is_unplayed else edits.with_equipment_edit
                self._put(edit(kept, event, before.characters[kept.id]))

    def _is_on_a_new_grid(self, kept: Character, before: State) -> bool:
        """Whether the character had no square to go back to, so that the one that the GM gave it stays."""
        return kept.room == before.characters[kept.id].room and kept.room not in self._then.screen.grids

    def _edit_world(self, event: Event, before: State) -> None:
        kept = self._kept
        match event:
            case world.RoomSet(place) | world.DoorSet(place) | world.SceneSet(place):
                self._edit_place(event, place, before)
            case world.TimerSet(timer) if timer.id not in before.timers:
                self._add(event, timer.id)
            case world.TimerSet(timer, "shifted") if timer.id in kept.timers:
                left = kept.timers[timer.id].left + timer.left - before.timers[timer.id].left
                self._apply(world.TimerSet(replace(kept.timers[timer.id], left=max(left, 1)), "shifted"))
            case screen.FuseSet(key, fuse) if fuse and key in kept.timers and key not in kept.screen.fuses:
                self._apply(event)
            case screen.RoomSecretsSet(room, secrets) if room in kept.rooms:
                old, base = (room_secrets.of(each, room) for each in (before, kept))
                secrets = edits.redone(base, old, secrets or RoomSecrets(), RoomSecrets.__struct_fields__)
                self._apply(screen.RoomSecretsSet(room, None if secrets == RoomSecrets() else secrets))
                self._edited.add(room)
            case GridSet(room, grid) if room in kept.rooms:
                drawn = edits.redrawn(kept.screen.grids.get(room), before.screen.grids.get(room), grid)
                self._apply(GridSet(room, drawn))
                self._edited.add(room)
            case screen.MeterRuleSet(key) if key in kept.characters:
                self._apply(event)
            case world.ValueSet(entity) if entity in self._unplayed or self._is_new_to_play(entity):
                self._apply(event)

    def _edit_place(self, event: Event, place: Room | Door | Scene, before: State) -> None:
        kept = self._kept
        usual = MAIN_SCENE if place.id == MAIN_SCENE.id else None
        old, base = before.thing(place.id) or usual, kept.thing(place.id) or usual
        if old is None:
            self._add(event, place.id)
            return
        match base, old, place:
            case Room(), Room(), Room():
                self._apply(world.RoomSet(edits.redone(base, old, place, edits.ROOM_FIELDS)))
            case Door(), Door(), Door():
                self._apply(world.DoorSet(edits.redone(base, old, place, edits.DOOR_FIELDS)))
            case Scene(), Scene(), Scene():
                # Setting the values of a scene that players are in is running the game.
                fields = edits.SCENE_FIELDS if old.audience == GM_ONLY else ["name"]
                if (scene := edits.redone(base, old, place, fields)) != base:
                    self._apply(world.SceneSet(scene))
        if self._kept.thing(place.id) != base and not isinstance(place, Scene):
            self._edited.add(place.id)
