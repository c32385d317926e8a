"""Reads what is in a box of the rules language as it is typed, by the readers that saving it will use."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial

from msgspec import Struct

from engine.commands.staging.beginning import read_choice
from engine.commands.staging.placing import Placer
from engine.commands.staging.vetting import everything_staged
from engine.consequence import StartTimer
from engine.dice.single_roll import one_roll
from engine.effects.called_rolls import roll_named
from engine.effects.rules import rules_of
from engine.english import in_a_list
from engine.events.screen import MeterRuleSet
from engine.mechanics.amounts import read_amount, read_figures, write_formula
from engine.names import did_you_mean, figure_key, free_name, matching, matching_either, name_key, pick
from engine.play.wording import move_in_words
from engine.reading.against import figure_meant, whole_number, without_label
from engine.reading.bands import in_order, read_bands, span_of
from engine.reading.completing import FIGURES, MOST_OFFERED, Completion, completions
from engine.reading.consequences.lines import LineReader, read_consequences
from engine.reading.consequences.meaning import meaning_of
from engine.reading.consequences.writing import write_consequence, write_effect
from engine.reading.entries import write_entry
from engine.reading.expectations import read_expectation
from engine.reading.moves import near_miss, read_move
from engine.reading.notation import sheet_meters, sheet_numbers, with_stats_marked
from engine.reading.own_entries import TypedEntry, read_own_entry
from engine.reading.scene_values import read_values, write_values
from engine.reading.tactics import read_tactic, write_tactic
from engine.refusal import Refusal
from engine.ruleset.lookup import new_turn
from engine.scenario.stand_ins import read_order
from engine.turn.seeds import Seeds
from engine.world.character import Character
from engine.world.entry_layers import EntryLayers
from engine.world.limits import MAX_CONSEQUENCES
from engine.world.meter import MeterRule
from engine.world.prepared import CharacterEntry, ChoiceEntry, StageEntry
from engine.world.screen import EVERY_SHEET
from engine.world.state import State
from engine.world.table import Band
from games.composing.composition import bare_action
from games.composing.typed_rulings import declared_move, read_modifier

MOST_READ = 20_000


class ReadLine(Struct, frozen=True):
    """A line as the rules spell it, and what it does. If it `is_wrong`, `meaning` says why."""

    line: str = ""
    meaning: str = ""
    is_wrong: bool = False


@dataclass(frozen=True)
class Box:
    """A box of one kind. `about` is whose lines they are. `name` to `aim` are other fields of its form."""

    game: State
    kind: str
    about: int | None = None
    in_a_stage: bool = False
    name: str = ""
    tags: str = ""
    items: str = ""
    like: str = ""
    needs: str = ""
    aim: str = ""
    # The name of a stage's NPC, which has no id until the stage begins.
    npc: str = ""

    def read(self, text: str) -> list[ReadLine]:
        reader, apart = KINDS[self.kind]
        pieces = re.split(apart, text[:MOST_READ]) if apart else [text[:MOST_READ]]
        found: list[ReadLine] = []
        for piece in [each for each in pieces if each.strip()][:MAX_CONSEQUENCES]:
            try:
                found += reader(self, piece.strip())
            except Refusal as refusal:
                found.append(ReadLine(meaning=str(refusal), is_wrong=True))
        return found

    def complete(self, before: str) -> list[Completion]:
        return completions(self.state, before, only=_NAMED_IN.get(self.kind))

    @cached_property
    def state(self) -> State:
        """A stage's lines may name what any stage brings, and a threshold's the meter that is being added."""
        state, meter = self.game, figure_key(self.name)
        if self.kind == "threshold" and meter and meter not in sheet_meters(state):
            return MeterRuleSet(EVERY_SHEET, meter, MeterRule(meter, 1)).apply(state)
        return everything_staged(state)[0] if self.in_a_stage else state

    @cached_property
    def actor(self) -> tuple[State, Character]:
        """The character that the box is about, or else an NPC as its form describes one so far."""
        state = self.state
        if self.about in state.characters:
            return state, state.characters[self.about]
        if staged := [each for each in state.cast() if each.name == self.npc]:
            return state, staged[-1]
        if self.like.isdecimal() and (model := state.characters.get(int(self.like[:9]))):
            return state, model
        items = [each.strip() for each in self.items.splitlines() if each.strip()]
        npc = CharacterEntry(free_name("The NPC", (each.name for each in state.cast())), items=items)
        turn = new_turn(state, Seeds(b"", b""), 0)
        Placer(turn).place(StageEntry("", characters=[npc]))
        return turn.state, turn.state.characters[max(turn.state.characters)]

    @property
    def entry_reader(self) -> LineReader:
        return LineReader(self.state, tags=[name_key(each) for each in self.tags.split(",")])


def _consequences(nobody: int | None, box: Box, text: str) -> Iterator[ReadLine]:
    """`nobody` stands for whom a line with no name is about, if the box is about no character."""
    for each in read_consequences(box.state, text, box.about or nobody):
        yield ReadLine(write_consequence(box.state, each), meaning_of(box.state, each))


def _change(box: Box, text: str) -> Iterator[ReadLine]:
    if re.fullmatch(r"[-+−–]? ?[0-9]+", text):
        yield ReadLine(text, "the new amount")
    else:
        yield from _consequences(None, box, text)


def _effects(box: Box, text: str) -> Iterator[ReadLine]:
    read = box.entry_reader.passives if box.kind == "passives" else box.entry_reader.effects
    for each in read([text]):
        yield ReadLine(write_effect(box.state, each), meaning_of(box.state, each))


def _bands(box: Box, text: str) -> Iterator[ReadLine]:
    def follows(then: str) -> list[str]:
        if box.kind == "results":
            return [write_effect(box.state, each) for each in box.entry_reader.effects(then.split(";"))]
        return [each.line for each in _consequences(EVERY_SHEET, box, then)]

    bands = []
    for low, high, label, succeeds, then in read_bands([text], follows):
        bands.append(Band(low, high, label))
        outcome = {None: "", True: ", a success", False: ", a failure"}[succeeds]
        yield ReadLine("; ".join(then), f"on {span_of(bands[-1])}, “{label}”{outcome}")
    # The bands of a d66 table have gaps, which only its dice excuse.
    if bands and bands[0].low < 11:
        in_order(bands)


def _part_of_an_entry(box: Box, text: str) -> Iterator[ReadLine]:
    part = box.kind.removeprefix("entry ")
    parts = {"roll": "1d20", "limit": "1", part: text}
    # Whose stat it is rolled against depends on these, if the roll must stay under it.
    if part == "against" and box.needs == "at_most":
        parts |= {"needs": box.needs, "aim": "nobody" if box.aim == "nobody" else "anyone"}
    try:
        entry = read_own_entry(box.state, TypedEntry("It", tags=box.tags, **{"aim": "anyone"} | parts))  # type: ignore[arg-type]
    except Refusal as refusal:
        raise Refusal(str(refusal).removeprefix(f"{part}: ")) from None
    line = str(getattr(write_entry(box.state, entry), part))
    yield ReadLine(line, _what_is_read(line))


def _roll(box: Box, text: str) -> Iterator[ReadLine]:
    if box.kind == "roll" and (entry := roll_named(box.state, text)):
        yield ReadLine(entry.name, "one of the game's own rolls")
        return
    typed = with_stats_marked(box.state, text.removeprefix("="))
    line = str(read_amount(typed)) if box.kind == "amount" else one_roll(typed, typed=True).notation
    known = sheet_numbers(box.state) | sheet_meters(box.state) | rules_of(box.state).numbers
    known = known.union(*(each.numbers for each in box.state.cast()))
    for name in re.findall(r"@(\w+)", line):
        if name not in known and name.replace("_", " ") not in EntryLayers(box.state):
            raise Refusal(f"No sheet has a stat “{name}”.{did_you_mean(name, sorted(known))}")
    yield ReadLine(line, _what_is_read(line))


def _what_is_read(line: str) -> str:
    read = dict.fromkeys(re.findall(r"@(?:(\w+)\.)?(\w+)", write_formula(line)))
    names = [f"the {whose}'s {name}" if whose else f"their own {name}" for whose, name in read]
    return f"reads {' and '.join(names)}" if names else ""


def _figures(box: Box, text: str) -> Iterator[ReadLine]:
    meters, stats = sheet_meters(box.state), sheet_numbers(box.state)
    for name, value in read_figures(text).items():
        kind = "a meter" if name in meters else "a stat" if name in stats else "no sheet has this yet"
        yield ReadLine(f"{name} {value}", kind)


def _values(box: Box, text: str) -> Iterator[ReadLine]:
    for name, value in read_values(text).items():
        yield ReadLine(
            write_values({name: value}), {bool: "yes or no", int: "a number"}.get(type(value), "text")
        )


def _when(box: Box, text: str) -> Iterator[ReadLine]:
    read_expectation(box.state, {}, everything_staged(box.game)[1], text)
    yield ReadLine(text, "is checked at the end of each turn")


def _tactic(box: Box, text: str) -> Iterator[ReadLine]:
    state, npc = box.actor
    for each in read_tactic(state, npc, text):
        yield ReadLine(write_tactic(state, (each,)), "takes over then" if each.threshold else "each round")


def _move(box: Box, text: str) -> Iterator[ReadLine]:
    if box.about is None:
        state, move = box.state, read_choice(box.state, ChoiceEntry("It", text)).move
    else:
        state, actor = box.actor
        if not (move := read_move(state, actor, text)):
            if box.kind == "move":
                raise Refusal(f"“{text[:80]}” is not a move of this game. {near_miss(state, actor, text)}")
            yield ReadLine(meaning=f"Free text, for you to judge. {near_miss(state, actor, text)}")
            return
    yield ReadLine(move_in_words(state, move, as_typed=True), move_in_words(state, move))


def _order(box: Box, text: str) -> Iterator[ReadLine]:
    state, actor = box.actor
    foe = next((each for each in reversed(state.cast()) if each.is_npc), None)
    move = read_order(state, actor, text, foe)
    yield ReadLine(text, f"for example: {move_in_words(state, move)}" if move else "each round")


def _standing_order(box: Box, text: str) -> Iterator[ReadLine]:
    actor, text = box.state.character(box.about or 0), bare_action(text, "A standing order")
    if move := read_move(box.state, actor, text):
        yield ReadLine(move_in_words(box.state, move, as_typed=True), "a move")
    elif name_key(text) == "pass":
        yield ReadLine("pass", f"{actor.name} does nothing")
    else:
        yield ReadLine(meaning=f"Free text, for the GM to judge. {near_miss(box.state, actor, text)}")


def _against(box: Box, text: str) -> Iterator[ReadLine]:
    if (number := whole_number(without_label(text))) is not None:
        yield ReadLine(str(number))
        return
    actor = box.state.characters.get(box.about or 0)
    owner, name = figure_meant(box.state, text, actor, declared_move(box.state, actor))
    yield ReadLine(str(owner.numbers[name]), f"{owner.name}'s {name}")


def _when_it_runs_out(box: Box, text: str) -> Iterator[ReadLine]:
    """The end of a line that starts a timer."""
    if ";" in text:
        raise Refusal("Join these with “&”, and not with a semicolon.")
    for timer in read_consequences(box.state, f"timer It starts 1 then {text}"):
        for each in timer.then if isinstance(timer, StartTimer) else ():
            yield ReadLine(write_consequence(box.state, each), meaning_of(box.state, each))


def _item(box: Box, text: str) -> Iterator[ReadLine]:
    cast = box.state.cast()
    found = matching(text, {name: name for each in cast for name in each.items})
    for name in found[:MOST_OFFERED]:
        yield ReadLine(name, f"carried by {in_a_list([each.name for each in cast if name in each.items])}")
    if not found:
        yield ReadLine(text, "no sheet has an item of just this name")


def _room(box: Box, text: str) -> Iterator[ReadLine]:
    names = box.state.room_names()
    plain = {key: each.name for key, each in box.state.rooms.items()}
    found = matching_either(text, plain, box.state.true_names())
    yield ReadLine(names[found[0] if len(found) == 1 else pick(text, names, "room")], "a room")


def _modifier(box: Box, text: str) -> Iterator[ReadLine]:
    modifier = read_modifier(box.actor[1], text)
    yield ReadLine(f"{modifier.name} {modifier.amount:+}", "goes on the roll")


_OF_AN_ENTRY = "roll", "against", "cost", "targets", "times", "limit", "only_if", "back"
_OF_FIGURES = {"roll", "amount", "figures", "entry roll", "entry against", "entry targets", "entry times"}
# The kinds of name that a box offers, if not all.
_NAMED_IN: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(_OF_FIGURES, FIGURES),
    "against": (*FIGURES, "character"),
    "item": ("item", "spell"),
    "room": ("room",),
    "standing order": ("move", "character", "ability", "spell", "item", "room"),
}
# By the value of a box's `data-rules`: its reader, and what parts the lines that are read one by one.
KINDS: dict[str, tuple[Callable[[Box, str], Iterator[ReadLine]], str]] = {
    "consequences": (partial(_consequences, None), "[\n;]"),
    "outcome": (partial(_consequences, EVERY_SHEET), "[\n;]"),
    "threshold": (partial(_consequences, EVERY_SHEET), "[\n;]"),
    "change": (_change, "[\n;]"),
    "effects": (_effects, "\n"),
    "passives": (_effects, "\n"),
    "bands": (_bands, ""),
    "results": (_bands, ""),
    **{f"entry {part}": (_part_of_an_entry, "") for part in _OF_AN_ENTRY},
    "roll": (_roll, ""),
    "amount": (_roll, ""),
    "figures": (_figures, "[\n,;]"),
    "values": (_values, "\n"),
    "when": (_when, "\n"),
    "tactic": (_tactic, ""),
    "move": (_move, ""),
    "action": (_move, ""),
    "order": (_order, ""),
    "standing order": (_standing_order, ""),
    "against": (_against, ""),
    "runs out": (_when_it_runs_out, ""),
    "item": (_item, ""),
    "room": (_room, ""),
    "modifiers": (_modifier, "[\n,;]"),
}
