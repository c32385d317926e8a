"""A pack's entries as they are written: in groups that share defaults, or one by one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from engine.mechanics.amounts import read_figures, write_figures
from engine.names import name_key
from engine.packs.format import MAX_PACK_ENTRIES, MAX_PACK_LINES, MAX_RULE_CHARACTERS, MAX_SPELT_OUT, Document
from engine.packs.places import place_of_entry
from engine.reading.error_paths import ScenarioError, at
from engine.reading.own_entries import TypedEntry
from engine.reading.toml_files import conformed
from engine.refusal import Refusal
from engine.world.limits import at_most

DEFAULTS = "all"
# Names an earlier entry, whose keys this one has unless it gives its own.
COPY_OF = "copy_of"
# Text that is a list with commas, and so adds up as a list does.
_COMMA_LISTS = "tags", "figures", "cost", "only_if", "back", "orders"
_READ = (*_COMMA_LISTS, "roll", "against", "targets", "times", "limit")
_LISTS = {each.name for each in msgspec.structs.fields(TypedEntry) if each.type == list[str]}


def typed_entries(text: str, groups: object, singles: object) -> dict[str, TypedEntry]:
    """By `name_key`, in the order of the file. No line of the rules language is read."""
    entries: dict[str, TypedEntry] = {}
    size = _Size()
    for name, shared, table in _written(groups, singles):
        at_most(len(entries) + 1, MAX_PACK_ENTRIES, "entries in a pack")
        if name_key(name) in entries:
            raise ScenarioError(place_of_entry(text, name, last=True), "Another entry has this name.")
        with in_entry(text, name):
            if not isinstance(table, dict):
                raise Refusal(f"An entry is a table. What a group shares goes under [group.{DEFAULTS}].")
            own = _added(shared, _plain(table))
            entries[name_key(name)] = _typed(
                {**_copied(entries, own.pop(COPY_OF, None)), **own, "name": name}
            )
        size.add(entries[name_key(name)])
    return entries


class _Size:
    """A short file can give a long text, or many lines, to thousands of entries."""

    def __init__(self) -> None:
        self._bytes = self._lines = self._rules = 0

    def add(self, entry: TypedEntry) -> None:
        lines = [line for key in _LISTS for line in getattr(entry, key)]
        self._bytes += len(msgspec.json.encode(entry))
        self._lines += len(lines)
        self._rules += sum(map(len, lines)) + sum(len(str(getattr(entry, key))) for key in _READ)
        spelt_out = "for a pack, with what its entries share or copy spelt out"
        at_most(self._bytes, MAX_SPELT_OUT, f"bytes {spelt_out}")
        at_most(self._lines, MAX_PACK_LINES, f"lines of rules {spelt_out}")
        at_most(self._rules, MAX_RULE_CHARACTERS, f"characters of rules and tags {spelt_out}")


@contextmanager
def in_entry(text: str, name: str) -> Iterator[None]:
    """Gives a refusal the entry's place, which is looked for only then."""
    try:
        with at(""):
            yield
    except ScenarioError as error:
        raise ScenarioError(place_of_entry(text, name), str(error)) from None


def _written(groups: object, singles: object) -> Iterator[tuple[str, Document, object]]:
    for number, group in enumerate(_tables(groups, "group"), 1):
        shared = group.get(DEFAULTS, {})
        if not isinstance(shared, dict):
            raise ScenarioError(
                f"group[{number}].{DEFAULTS}", 'This must be a table, such as { kind = "item" }.'
            )
        plain = _plain(shared)
        yield from ((name, plain, table) for name, table in group.items() if name != DEFAULTS)
    for number, table in enumerate(_tables(singles, "entries"), 1):
        if not isinstance(table.get("name"), str):
            raise ScenarioError(f"entries[{number}]", "The key “name” is missing.")
        yield table["name"], {}, table


def _tables(value: object, key: str) -> list[Document]:
    tables: list[Any] = value if isinstance(value, list) else [value]
    if not all(isinstance(each, dict) for each in tables):
        raise ScenarioError(key, f"Each of these is a table, under the heading [[{key}]].")
    return tables


def _plain(table: Document) -> Document:
    """Lets a list with commas be written as a list of TOML, and figures as a table."""
    plain = dict(table)
    if isinstance(figures := plain.get("figures"), dict):
        plain["figures"] = [f"{name} {value}" for name, value in figures.items()]
    for key in _COMMA_LISTS:
        if isinstance(plain.get(key), list):
            plain[key] = ", ".join(map(str, plain[key]))
    return plain


def _added(shared: Document, own: Document) -> Document:
    """Lists add up, with the group's first. Any other key of the entry's takes the place of the group's."""
    both = shared | own
    for key in shared.keys() & own.keys():
        first, second = shared[key], own[key]
        if key == "figures":
            # A figure that both give is the entry's.
            with at(key):
                both[key] = write_figures(read_figures(str(first)) | read_figures(str(second)))
        elif key in _COMMA_LISTS:
            both[key] = ", ".join(str(each) for each in (first, second) if each)
        elif key in _LISTS:
            both[key] = [
                line for each in (first, second) for line in (each if isinstance(each, list) else [each])
            ]
    return both


def _copied(earlier: dict[str, TypedEntry], name: object) -> Document:
    if name is None:
        return {}
    if (model := earlier.get(name_key(str(name)))) is None:
        raise Refusal(f"{COPY_OF}: No entry before this one is called “{str(name)[:80]}”.")
    return msgspec.structs.asdict(model)


def _typed(table: Document) -> TypedEntry:
    try:
        return msgspec.convert(table, TypedEntry)
    except msgspec.ValidationError:
        # Slower, but it forgives more, and explains what it cannot forgive.
        return conformed(table, TypedEntry)


def owner_of(key: str) -> str:
    """“goblin”, for “scimitar (goblin)”."""
    return key.partition(" (")[2].removesuffix(")")
