"""Puts one fact into words. Each line is for those who may know everything that it names."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.dice.faces import Address
from engine.dice.outcome import Roll
from engine.durations import MOST_TOLD_IN_ROUNDS, clock_time, describe_rounds
from engine.english import plural, signed
from engine.events import Event, Fact, own_rules, ruling, sheet, world
from engine.events.grid import Stepped
from engine.events.hidden_numbers import HealthSeen, RollSeen, TargetNoted
from engine.events.stash import StashChanged
from engine.events.turn import Rolled, Target
from engine.play.wording import move_in_words
from engine.reading.consequences.writing import write_consequence
from engine.sheet import write_trait
from engine.world.audience import GM_ONLY, Audience, covers, shared
from engine.world.condition import Condition
from engine.world.meter import Meter
from engine.world.prose import Digest
from engine.world.room import Door, Room
from engine.world.state import State
from engine.world.timer import Timer

LineKind = Literal["move", "roll", "outcome", "result", "change", "skip", "overruled", "note"]
_NEEDS = {"at_least": "{} or more", "at_most": "{} or less", "over": "over {}"}


class Line(Struct, frozen=True):
    """Reads as `text`, then the roll, then the prose, whichever of them it has.

    A line with a `key` tells a consequence of the rules, which a `Change` with that key alters or strikes.
    """

    audience: Audience
    text: str = ""
    rolled: Rolled | None = None
    prose: Digest | None = None
    override: bool = False
    kind: LineKind = "change"
    step: int = 0
    key: str = ""
    amount: int | None = None
    succeeded: bool | None = None
    # It belongs to no row and came before them all, as a roll for initiative does.
    early: bool = False
    # What it tells, for the story to put in other words.
    event: Event | None = None
    is_cost: bool = False
    is_upkeep: bool = False
    # Where numbers are hidden, a "plain" line is for players, and the "exact" one after it for the GM.
    half: Literal["", "plain", "exact"] = ""

    @property
    def is_the_gms_own(self) -> bool:
        """Whether the GM imposed it, and did not just change a consequence of the rules."""
        return self.override and not self.key


def tell(before: State, after: State, fact: Fact) -> Iterator[Line]:
    event, cause = fact.event, fact.cause
    line = Line(fact.audience, event=event)
    if cause:
        line = replace(line, override=cause.override, step=cause.step, key=cause.key)
        line = replace(line, is_cost=bool(cause.spent_on), is_upkeep=cause.kind == "upkeep")
    match event:
        case Rolled():
            own = event.actor is None or (cause and cause.actor == event.actor)
            text = "" if own else _name(after, event.actor)
            yield replace(line, kind="roll", text=text, rolled=event, succeeded=event.succeeded)
        case RollSeen(actor, purpose, succeeded, total):
            outcome = ("" if total is None else f"{total}, ") + ("a success" if succeeded else "a failure")
            text = f"{_name(after, actor)} rolls {purpose}: {outcome}."
            # The story tells it as it does any roll.
            rolled = Rolled(
                actor, purpose, Roll("", (), total or 0), Address("", "", ""), succeeded=succeeded
            )
            yield replace(line, kind="roll", text=text, event=rolled, succeeded=succeeded, half="plain")
        case TargetNoted(target):
            yield replace(line, kind="roll", text=f"That {_needs(target)}.", half="exact")
        case HealthSeen():
            yield from _of_health(_name(after, event.character), event, line)
        case ruling.StepBegun(move, prose, words):
            yield replace(
                line, kind="move", text=words or move_in_words(after, move, as_typed=True), prose=prose
            )
        case ruling.Concluded(character, succeeded, entry, target):
            what = f" with {entry}" + (f" against {_name(after, target)}" if target else "") if entry else ""
            text = f"{_name(after, character)} {'succeeds' if succeeded else 'fails'}{what}."
            yield replace(line, kind="outcome", text=text, succeeded=succeeded)
        case own_rules.BandReached(_, label, succeeded):
            yield replace(line, kind="result", text=label, succeeded=succeeded)
        case own_rules.SheetEdited(character):
            yield replace(line, kind="note", text=f"{_name(after, character)}'s player edited the sheet.")
        case ruling.Skipped(reason):
            yield replace(line, kind="skip", text=reason)
        case ruling.Narrated(text):
            yield replace(line, kind="note", text=text)
        case ruling.Overruled(consequence, how):
            yield replace(
                line, kind="overruled", text=f"{how.capitalize()}: {write_consequence(after, consequence)}"
            )
        case ruling.Adjusted(_, reason):
            yield replace(line, kind="note", text="The GM made an adjustment.", prose=reason)
        case ruling.QuestionSet(character, question) if question:
            yield replace(
                line,
                kind="note",
                text=f"The GM asks about {_name(after, character)}'s action.",
                prose=question.prose,
            )
        case Stepped(character, path, how):
            if path and how != "placed":
                verb = "moves" if how == "walked" else "is moved"
                yield replace(line, text=f"{_name(after, character)} {verb} to {path[-1]}.")
        case world.Moved():
            yield from _moved(before, event, line)
        case world.SceneJoined(character, key) if key == 0 or key in after.scenes:
            scene = after.scene(key)
            text = f"{_name(after, character)} joins the scene {scene.name}."
            npc = after.characters[character].is_npc
            yield replace(
                line, text=text, audience=shared(line.audience, scene.audience) if npc else line.audience
            )
        case _:
            text, amount = _of_sheet(before, event, cause.spent_on if cause else "")
            if text := text or _of_world(before, after, event):
                yield replace(line, text=text, amount=amount)


def describe_roll(rolled: Rolled) -> str:
    """In plain text, as in `task: 1d100 [57] = 57, needs over 23 (Lucky −10)`."""
    faces = " ".join(die.shown if die.kept else f"({die.shown})" for die in rolled.roll.dice)
    added = "".join(f" {signed(each.amount)} {each.name}" for each in rolled.modifiers)
    text = f"{rolled.purpose}: {rolled.roll.notation} [{faces}]{added} = {rolled.total}"
    text = f"{text}, {describe_target(rolled)}" if rolled.target else text
    return f"{text} ({'; '.join(rolled.notes)})" if rolled.notes else text


def describe_target(rolled: Rolled) -> str:
    return _needs(rolled.target) if rolled.target else ""


def _needs(target: Target) -> str:
    parts = ", ".join(f"{each.name} {signed(each.amount)}" for each in target.modifiers)
    needs = f"needs {_NEEDS[target.needs].format(target.number)}"
    return f"{needs} ({parts})" if parts else needs


def describe_condition(condition: Condition) -> str:
    modifier = f" ({signed(condition.modifier)})" if condition.modifier else ""
    return (
        condition.name
        + modifier
        + (f" for {describe_rounds(condition.rounds, condition.minute)}" if condition.rounds else "")
    )


def describe_timer(timer: Timer) -> str:
    if timer.size:
        return f"{timer.name}: {timer.size - timer.left} of {timer.size} filled"
    left = (
        describe_rounds(timer.left, timer.minute)
        if timer.counts == "rounds"
        else plural(timer.left, timer.counts)
    )
    return f"{timer.name}: {left} left"


def _name(state: State, key: int | None) -> str:
    thing = None if key is None else state.thing(key)
    return "Someone" if thing is None or isinstance(thing, Door) else thing.name


def _of_health(name: str, seen: HealthSeen, line: Line) -> Iterator[Line]:
    if seen.dealt:
        # The story tells it as it does any harm. Only the meter's name is real.
        harm = sheet.MeterChanged(seen.character, -seen.dealt, Meter(seen.struck, 0, 0))
        text = f"{name}: {seen.struck} {signed(-seen.dealt)}."
        yield replace(line, text=text, event=harm, amount=-seen.dealt, half="plain")
    if seen.health and seen.health != seen.was:
        yield replace(line, text=f"{name} is {seen.health}.", key="")
    elif seen.struck and not seen.dealt:
        yield replace(line, text=f"{name} is harmed.", key="")


def _moved(before: State, event: world.Moved, line: Line) -> Iterator[Line]:
    character, room = before.characters[event.character], before.rooms.get(event.room)
    if room is None or not covers(room.audience, line.audience):
        yield replace(line, text=f"{character.name} leaves.")
    if room:
        yield replace(
            line, text=f"{character.name} goes to {room.name}.", audience=shared(line.audience, room.audience)
        )


def _of_sheet(before: State, event: Event, spent_on: str) -> tuple[str, int | None]:
    owner = getattr(event, "character", None)
    name = _name(before, owner) if isinstance(owner, int) else ""
    match event:
        case sheet.MeterChanged(_, asked, meter, excess):
            amount, reading = asked - excess, f"{meter.value:,}/{meter.maximum:,}"
            if excess and not amount:
                return f"{name}: {meter.label} stays at {reading}.", 0
            change = f"{signed(amount)} for {spent_on}" if spent_on else signed(amount)
            return f"{name}: {meter.label} {change}, now {reading}.", amount
        case sheet.MeterSet(_, label, meter) if meter:
            return f"{name}: {meter.label} is {meter.value:,}/{meter.maximum:,}.", meter.maximum
        case sheet.StatSet(_, label, value) if value is not None:
            return f"{name}: {label.replace('_', ' ')} is now {value:,}.", None
        case sheet.DetailSet(_, label, text) if text:
            return f"{name}: {label} is now {text}.", None
        case sheet.MeterSet(_, label) | sheet.StatSet(_, label) | sheet.DetailSet(_, label):
            return f"{name} no longer has {label.replace('_', ' ')}.", None
        case sheet.ConditionSet(_, _, condition, renewed) if condition:
            if renewed and condition.rounds:
                condition = replace(condition, rounds=condition.rounds - 1)
            return f"{name} is {describe_condition(condition)}.", condition.rounds
        case sheet.ConditionSet(character, label):
            # That the dead are no longer hunkered is not news.
            moot = before.characters[character].is_out and event.apply(before).characters[character].is_out
            return "" if moot else f"{name} is no longer {label}.", None
        case sheet.ItemsChanged(_, item, amount):
            return f"{name} {'loses' if amount < 0 else 'gains'} {abs(amount):,} {item}.", amount
        case sheet.MoneyChanged(_, amount, balance):
            return f"{name}: money {signed(amount)}, now {balance:,}.", amount
        case sheet.TraitSet(_, _, trait) if trait:
            return f"{name} gains the trait {write_trait(trait)}.", None
        case sheet.TraitSet(character, key):
            return f"{name} loses the trait {before.characters[character].traits[key].name}.", None
    return "", None


def _of_world(before: State, after: State, event: Event) -> str:
    match event:
        case world.CharacterShown(character) if character.is_npc:
            old = before.characters.get(character.id)
            return (
                ""
                if old and covers(old.audience, character.audience)
                else f"{character.name} comes into view."
            )
        case world.SightLost(key) if key in before.characters:
            still = after.characters.get(key)
            return "" if still and still.audience != GM_ONLY else f"{_name(before, key)} is out of sight."
        case world.RoomSet(room) if room.known_by and not (
            room.id in before.rooms and before.rooms[room.id].known_by
        ):
            return f"{room.name} is now on the map."
        case world.RoomSet(room) if room.id in before.rooms:
            return _of_room(before.rooms[room.id], room)
        case world.DoorSet(door):
            return _of_door(after, before.doors.get(door.id), door)
        case world.NoiseHeard(distance):
            return (
                f"A noise comes from {plural(distance, 'room')} away." if distance else "A noise rings out."
            )
        case world.TimerSet(timer, how) if how != "counted":
            return f"{'Clock' if timer.size else 'Timer'} {describe_timer(timer)}."
        case world.TimerEnded(name, is_clock=True):
            return f"The clock {name} is full."
        case world.TimerEnded(name, fired, times):
            again = f" {times:,} times" if times > 1 else ""
            return f"Timer {name} {'runs out' if fired else 'is stopped'}{again}."
        case StashChanged(item, amount, count):
            change = f"{'loses' if amount < 0 else 'gains'} {abs(amount):,} {item or 'money'}"
            return f"The stash {change}, and now has {count:,}."
        case world.SceneHeld(scene):
            return f"The scene {after.scene(scene).name} is held over."
        case world.TimePassed(scene, rounds, minute):
            where = f" in {after.scene(scene).name}" if len(after.all_scenes()) > 1 else ""
            counted = f" ({rounds} rounds)" if max(minute, 2) <= rounds <= MOST_TOLD_IN_ROUNDS else ""
            return f"Time passes{where}: {clock_time(rounds, minute=minute)}{counted}."
    return ""


def _of_room(old: Room, room: Room) -> str:
    if room.name != old.name and covers(old.audience, room.audience):
        return f"{old.name} is now known as {room.name}."
    return f"{room.name} is clear." if room.cleared and not old.cleared else ""


def _of_door(state: State, old: Door | None, door: Door) -> str:
    between = f"door between {_name(state, door.rooms[0])} and {_name(state, door.rooms[1])}"
    if door.secret and len(door.known_by) > len(old.known_by if old else ()):
        return f"There is a secret {between}."
    return (
        f"The {between} is {'locked' if door.locked else 'unlocked'}."
        if old and old.locked != door.locked
        else ""
    )
