"""An entry as a catalogue file, a scenario file or a form gives it: all text. None of it is run as code."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.consequence import Amount, Effect
from engine.effects.limited_uses import read_back
from engine.effects.rules import rules_of
from engine.mechanics.amounts import (
    read_amount,
    read_figures,
    read_formula,
    with_plain_names,
    write_figures,
    write_formula,
)
from engine.names import name_key, pick_word, tidy_name
from engine.reading.bands import in_order, read_bands, write_band
from engine.reading.consequences.lines import MAX_LINE, LineReader
from engine.reading.consequences.writing import write_effect
from engine.refusal import Refusal
from engine.secret_marks import require_no_secret
from engine.world.entry import CORE_KINDS, Aim, Cost, Entry, Needs, Result, Use
from engine.world.entry_wording import tidy_wording
from engine.world.limits import MAX_STEPS, at_most, within
from engine.world.state import State

MAX_WAYS = 4
MAX_IN_A_LIST_OF_WAYS = 100


class WrittenEntry(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An entry as text. `tags`, `figures` and `cost` are lists with commas, such as `2 mana, 1 Arrow`."""

    name: str
    kind: str = "move"
    text: str = ""
    source: str = ""
    tags: str = ""
    figures: str = ""
    aim: Aim = "nobody"
    targets: int | str = 1
    cost: str = ""
    roll: str = ""
    against: int | str = ""
    needs: Needs = "at_least"
    critical_on: int | None = None
    success: list[str] = []
    failure: list[str] = []
    critical: list[str] = []
    passives: list[str] = []
    lasting: list[str] = []
    wording: list[str] = []
    fumble_on: int | None = None
    fumble: list[str] = []
    first: list[str] = []
    times: int | str = 1
    levels: str = ""
    only_if: str = ""
    limit: int | str = ""
    back: str = ""
    orders: str = ""
    bands: list[str] = []
    ways: list[str] = []


def read_entry(state: State, written: WrittenEntry) -> Entry:
    """Reads an entry. The state gives the ruleset, and the meters, stats and names that it may mention."""
    name, rules = tidy_name(written.name, "entry's name"), rules_of(state)
    with _part("tags"):
        tags = tuple(name_key(tidy_name(each, "tag")) for each in _listed(written.tags))
    reader = LineReader(state, tags=tags)
    with _part("passives"):
        passives = reader.passives(written.passives)
    with _part("lasting"):
        lasting = reader.passives(written.lasting)
    with _part("figures"):
        figures = read_figures(written.figures)
    kind = pick_word(written.kind, (*rules.kinds, *CORE_KINDS), "kind of entry", whole=True)
    require_no_secret(written.text, "description")
    text = written.text.strip() and tidy_name(written.text, "description", MAX_LINE)
    source = written.source.strip() and tidy_name(written.source, "source")
    with _part("wording"):
        wording = _wording(written.wording)
    use = _use(state, written, reader)
    usable = use != Use() or kind == "move"
    entry = Entry(
        name, kind, text, source, tags, figures, use if usable else None, passives, lasting, wording
    )
    with _part("limit"):
        limit = _amount(written.limit) if str(written.limit).strip() else None
    with _part("back"):
        back = tuple(map(read_back, _listed(written.back)))
        if back and limit is None:
            raise Refusal("Say how many uses there are to come back, under “limit”.")
    with _part("orders"):
        orders = tuple(name_key(tidy_name(each, "order")) for each in _listed(written.orders))
    return replace(entry, limit=limit, back=back, orders=orders)


def write_entry(state: State, entry: Entry) -> WrittenEntry:
    def lines(effects: tuple[Effect, ...]) -> list[str]:
        return [write_effect(state, each) for each in effects]

    use = entry.use or Use()
    return WrittenEntry(
        *(entry.name, entry.kind, entry.text, entry.source),
        tags=", ".join(entry.tags),
        figures=write_figures(entry.figures),
        aim=use.aim,
        targets=write_formula(use.targets_by) or use.targets,
        cost=", ".join(f"{write_formula(each.amount)} {each.name}" for each in use.costs),
        roll=write_formula(use.roll),
        against=write_formula(use.against),
        needs=use.needs,
        critical_on=use.critical_on,
        success=lines(use.success),
        failure=lines(use.failure),
        critical=lines(use.critical),
        passives=lines(entry.passives),
        lasting=lines(entry.lasting),
        wording=list(entry.wording),
        fumble_on=use.fumble_on,
        fumble=lines(use.fumble),
        first=lines(use.first),
        times=use.times,
        levels="-".join(map(str, use.levels or ())),
        only_if=", ".join(use.only_if),
        limit="" if entry.limit is None else entry.limit,
        back=", ".join(entry.back),
        orders=", ".join(entry.orders),
        bands=[write_band(each, lines(each.then)) for each in use.bands],
        ways=[", ".join(each) for each in use.ways],
    )


def read_catalogue(ruleset: str, *files: Path) -> dict[str, Entry]:
    """Reads TOML files with a table for each entry, and defaults in `[all]`. Call it on first need."""
    entries = {}
    for file in files:
        tables = tomllib.loads(file.read_text(encoding="utf-8"))
        shared = tables.pop("all", {})
        for name, table in tables.items():
            with _part(f"{file.name}, {name}"):
                written = msgspec.convert({"name": name, **shared, **table}, WrittenEntry)
                entries[name_key(name)] = read_entry(State(ruleset=ruleset), written)
    return entries


def _use(state: State, written: WrittenEntry, reader: LineReader) -> Use:
    roll, against = name_key(written.roll), str(written.against).strip()
    with _part("roll"):
        if roll and not rules_of(state).is_own_roll(roll):
            roll = read_formula(roll)
        elif against:
            raise Refusal("To roll against something, give the dice to roll, such as 1d20+@str.")
    with _part("against"):
        against = against and read_formula(against)
        if "@target_" in roll + against and written.aim == "nobody":
            raise Refusal("That reads the target's sheet, so say at whom it is aimed.")
    with _part("cost"):
        costs = tuple(map(_cost, _listed(written.cost)))
    branches = {}
    for branch in "success", "failure", "critical", "fumble", "first":
        with _part(branch):
            branches[branch] = reader.effects(getattr(written, branch))
    with _part("targets"):
        most = _amount(written.targets)
        targets = within(most, "The number of targets", 1, MAX_STEPS) if isinstance(most, int) else MAX_STEPS
    with _part("times"):
        times = _amount(written.times)
    with _part("levels"):
        levels = _levels(written.levels)
    with _part("only_if"):
        only_if = reader.terms(with_plain_names(written.only_if))
    with _part("bands"):
        read = read_bands(written.bands, lambda then: reader.effects(then.split(";")))
        bands = in_order(
            [Result(low, high, label, yes is not False, then) for low, high, label, yes, then in read]
        )
        if bands and (against or not roll or rules_of(state).is_own_roll(roll)):
            raise Refusal("Bands judge a roll of dice. Give the roll, and nothing to roll against.")
    with _part("ways"):
        at_most(len(written.ways), MAX_WAYS, "lists of ways")
        lists = (_listed(line, MAX_IN_A_LIST_OF_WAYS) for line in written.ways)
        ways = tuple(tuple(name_key(tidy_name(e, "way")) for e in each) for each in lists)
    critical_on = written.critical_on and within(written.critical_on, "The roll that is critical")
    return replace(
        Use(written.aim, targets, costs, roll, against, written.needs, critical_on),
        fumble_on=written.fumble_on and within(written.fumble_on, "The roll that is a fumble"),
        targets_by="" if isinstance(most, int) else most,
        times=times,
        levels=levels,
        only_if=only_if,
        bands=bands,
        ways=tuple(filter(None, ways)),
        **branches,
    )


def _amount(written: int | str) -> Amount:
    amount = read_amount(read_formula(str(written).strip() or "1"))
    if str(amount).startswith("-"):
        raise Refusal("Write it with no minus.")
    return amount


def _levels(text: str) -> tuple[int, int] | None:
    if not text.strip():
        return None
    m = re.fullmatch(r"([0-9]{1,2})(?: ?(?:-|to) ?([0-9]{1,2}))?", name_key(text))
    if not m or not 1 <= int(m[1]) <= int(m[2] or m[1]) <= MAX_STEPS:
        raise Refusal(f"Give the lowest and the highest, from 1 to {MAX_STEPS}, such as “1-9”.")
    return int(m[1]), int(m[2] or m[1])


def _wording(lines: list[str]) -> tuple[str, ...]:
    written = [each for each in lines if each.strip()]
    at_most(len(written), MAX_STEPS, "sentences")
    for each in written:
        require_no_secret(each, "wording")
    return tuple(tidy_wording(tidy_name(each, "sentence", MAX_LINE)) for each in written)


def _cost(text: str) -> Cost:
    text = re.sub(r"^no ", "0 ", text, flags=re.I)
    m = re.fullmatch(r"((?:[-0-9(@]|d[0-9%])\S*) (.+)", text, re.I)
    amount = read_amount(read_formula(m[1])) if m else 1
    if str(amount).startswith("-"):
        raise Refusal("A cost is what is paid, so write it with no minus, as in “2 mana”.")
    return Cost(tidy_name(m[2] if m else text, "cost"), amount)


def _listed(text: str, most: int = MAX_STEPS) -> list[str]:
    listed = [" ".join(each.split()) for each in re.split(r"[,\n]", text) if each.strip()]
    at_most(len(listed), most, "things in one list")
    return listed


@contextmanager
def _part(name: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal}") from None
