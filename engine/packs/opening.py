"""Opens a pack's text, once in a process. An entry's lines are read when it is first used."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from hashlib import sha256
from itertools import islice

import msgspec
from msgspec.structs import replace

from engine.commands.campaign import FIRST_MEMBER, StartCampaign
from engine.consequence import USER
from engine.events import fold
from engine.events.own_rules import PackSet
from engine.mechanics.amounts import read_figures
from engine.names import figure_key, name_key, pick_word, tidy_name
from engine.packs.counting import KindCount, count_entries
from engine.packs.format import MAX_PACK_BYTES, NOT_RULES, PackFile
from engine.packs.groups import in_entry, owner_of, typed_entries
from engine.packs.sheet_check import vet_names, vet_shape
from engine.packs.sheet_rules import bring_in, names_only
from engine.packs.story_notes import phrases_of, watched_in
from engine.play.story.phrasebook import Phrasebook
from engine.reading.error_paths import ScenarioError, at
from engine.reading.own_entries import read_own_entry
from engine.reading.toml_files import conformed, decoded, parsed
from engine.refusal import Refusal
from engine.ruleset.lookup import new_turn, ruleset_named
from engine.world.entry import CORE_KINDS, CREATURE, Entry
from engine.world.own_rules import PackTaken
from engine.world.pack import LIBRARY, Listed, Pack
from engine.world.state import State

MAX_SUMMARY = 300
MAX_CREDIT = 1500
MISTAKES_TOLD = 10
CHARACTERS_AN_ENTRY = 300


class Source:
    """A pack's text, and all that is read from it."""

    def __init__(self, text: str) -> None:
        self.text = text
        document = _parsed(text)
        groups, singles = document.pop("group", []), document.pop("entries", [])
        story = _story(document.pop("story", {}))
        if isinstance(document.get("version"), int | float):
            document["version"] = str(document["version"])
        self.file = replace(_tidy(conformed(document, PackFile)), story=story)
        self.typed = typed_entries(text, groups, singles)
        watched = watched_in(self.file, self.typed.values())
        self.taken = PackTaken(self.file.name, self.file.version, digest_of(text), watched=watched)
        self._read: dict[str, Entry] = {}

    def entry(self, key: str) -> Entry:
        if key not in self._read:
            with in_entry(self.text, self.typed[key].name):
                self._read[key] = read_own_entry(self._sheets, self.typed[key], self.typed)
        return self._read[key]

    @cached_property
    def by_itself(self) -> State:
        """A campaign that has the pack and nothing else."""
        return self._campaign(self.file)

    @cached_property
    def _sheets(self) -> State:
        return self._campaign(names_only(self.file))

    def _campaign(self, file: PackFile) -> State:
        started = fold(State(), StartCampaign(file.name, file.ruleset).decide(State()))
        turn = new_turn(PackSet(replace(self.taken, with_hidden=True)).apply(started))
        bring_in(turn, FIRST_MEMBER, file)
        return turn.state


@dataclass(frozen=True, eq=False, kw_only=True)
class OpenPack(Pack):
    source: Source

    @cached_property
    def taken(self) -> PackTaken:
        """How a GM's state names it."""
        return replace(self.source.taken, with_hidden=any(each.hidden for each in self.listing.values()))

    @cached_property
    def weight(self) -> int:
        characters = len(self.source.text) + sum(len(each.text) for each in self.listing.values())
        return max(len(self.listing), characters // CHARACTERS_AN_ENTRY)

    @cached_property
    def counts(self) -> list[KindCount]:
        return count_entries(self, self.source.typed)

    def mistakes(self, among: Iterable[str] | None = None) -> Iterator[ScenarioError]:
        """Reads every line of the pack, or of its entries, only those with these keys."""
        try:
            with at(""):
                vet_names(self.source.by_itself)
        except ScenarioError as error:
            yield error
            return
        for key in self.listing if among is None else among:
            try:
                self.source.entry(key)
            except ScenarioError as error:
                yield error


def digest_of(text: str) -> str:
    # The prefix keeps it from being taken for the digest of some prose.
    return f"sha256:{sha256(text.encode()).hexdigest()}"


def text_of(data: bytes) -> str:
    _require_size(len(data))
    return decoded(data)


def _require_size(size: int) -> None:
    if size > MAX_PACK_BYTES:
        raise ScenarioError("", f"A pack may be up to {MAX_PACK_BYTES // 1024**2} MB, and this is more.")


def open_pack(text: str, *, forgiving: bool = False) -> OpenPack:
    """Checks the shape of the file, but reads none of its lines. `mistakes` does that.

    A `forgiving` pack gives an entry that cannot be read as its words alone. That is for one in play.
    """
    if isinstance(known := LIBRARY.in_memory(digest_of(text)), OpenPack):
        return known
    _require_size(len(text))
    with at(""):
        source = Source(text)
        listing = _listing(source)
    read = partial(_entry_or_its_words, source, listing) if forgiving else source.entry
    phrases = phrases_of(source.file, source.typed, listing)
    stats = frozenset(map(figure_key, [*source.file.stats, *(each.name for each in source.file.formulas)]))
    meters = frozenset(figure_key(each.name) for each in source.file.meters)
    pack = OpenPack(
        source.taken.digest, listing, read, phrases, source.file.sheet, stats, meters, source=source
    )
    LIBRARY.add(pack)
    return pack


def checked_pack(text: str) -> OpenPack:
    """Opens a pack and reads every line. The refusal has the first few mistakes, one to a line."""
    pack = open_pack(text, forgiving=True)
    if mistakes := [str(each) for each in islice(pack.mistakes(), MISTAKES_TOLD + 1)]:
        more = ["There are more mistakes after these."] if mistakes[MISTAKES_TOLD:] else []
        raise Refusal("\n".join(mistakes[:MISTAKES_TOLD] + more))
    return pack


def _entry_or_its_words(source: Source, listing: Mapping[str, Listed], key: str) -> Entry:
    try:
        return source.entry(key)
    except Refusal:
        each = listing[key]
        text = f"{each.text} Its rules cannot be read, so it does nothing until the GM writes them.".strip()
        return Entry(each.name, each.kind, text, tags=each.tags, figures=each.figures)


def _story(table: object) -> Phrasebook | None:
    try:
        return replace(msgspec.convert(table, Phrasebook), signatures={}, entries={}) if table else None
    except msgspec.ValidationError as error:
        raise ScenarioError("story", f"{error}.") from None


def _parsed(text: str) -> dict[str, object]:
    try:
        return parsed(text)
    except ScenarioError as error:
        line = re.search(r" \(at line (\d+), column \d+\)", error.problem)
        if line is None:
            raise
        raise ScenarioError(f"line {line[1]}", error.problem.replace(line[0], "")) from None


def _tidy(file: PackFile) -> PackFile:
    with at("ruleset"):
        ruleset_named(file.ruleset)
    vet_shape(file.sheet)
    if about_people := [each for each in file.options if name_key(each).replace(" ", "_") in NOT_RULES]:
        raise ScenarioError("options", f"“{about_people[0]}” is for each GM to choose, and not for a pack.")
    if any(each.characters for each in file.meters):
        raise ScenarioError("meters", "A pack has no characters, so its meters are for every sheet.")
    return replace(
        file,
        name=tidy_name(file.name, "pack's name"),
        version=tidy_name(file.version, "version", 20),
        summary=file.summary.strip() and tidy_name(file.summary, "summary", MAX_SUMMARY),
        credit=file.credit.strip() and tidy_name(file.credit, "credit", MAX_CREDIT),
        ruleset=name_key(file.ruleset),
    )


def _listing(source: Source) -> Mapping[str, Listed]:
    rules, listing = ruleset_named(source.file.ruleset).effects, {}
    kinds = (*rules.kinds, *CORE_KINDS)
    others = tuple(f"{group} " for group in rules.groups if group != USER)
    creatures = {key for key, each in source.typed.items() if name_key(each.kind) == CREATURE}
    for key, typed in source.typed.items():
        with in_entry(source.text, typed.name):
            kind = name_key(typed.kind)
            if kind not in kinds:
                with at("kind"):
                    pick_word(kind, kinds, "kind of entry", whole=True)
            with at("figures"):
                figures = read_figures(typed.figures)
            listing[key] = Listed(
                tidy_name(typed.name, "entry's name"),
                kind,
                tuple(filter(None, map(name_key, re.split(r"[,\n]", typed.tags)))),
                " ".join(typed.text.split()),
                figures,
                hidden=typed.hidden or key in creatures or owner_of(key) in creatures,
                has_aura=any(name_key(line).startswith(others) for line in (*typed.passives, *typed.lasting)),
            )
    return listing
