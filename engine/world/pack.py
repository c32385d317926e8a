"""A rule pack as the rules meet it. The state holds only a reference, and the process holds the pack."""

from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from threading import Lock
from weakref import WeakValueDictionary

from msgspec import Struct

from engine.refusal import Refusal
from engine.world.entry import CREATURE, Entry
from engine.world.pack_sheet import PackSheet, has_tags
from engine.world.shapes import shapes_of_the_party
from engine.world.state import State

ENTRIES_IN_MEMORY = 30_000
# What a pack weighs besides its entries, counted in entries.
BARE_PACK = 200
VIEWS_OF_A_PACK = 32


class Listed(Struct, frozen=True):
    """What is known of an entry before its lines are read."""

    name: str
    kind: str
    tags: tuple[str, ...] = ()
    text: str = ""
    figures: dict[str, int] = {}
    # Kept from players: a creature, an action of one, or an entry that is marked so.
    hidden: bool = False
    # Whether a passive of it may be on others than its holder.
    has_aura: bool = False


class _Entries(Mapping[str, Entry]):
    """Only looking one up reads its lines. Keys, `in` and `len` read none."""

    def __init__(self, listing: Mapping[str, Listed], read: Callable[[str], Entry]) -> None:
        self._listing, self._read = listing, read

    def __getitem__(self, key: str) -> Entry:
        if key not in self._listing:
            raise KeyError(key)
        return self._read(key)

    def __contains__(self, key: object) -> bool:
        return key in self._listing

    def __iter__(self) -> Iterator[str]:
        return iter(self._listing)

    def __len__(self) -> int:
        return len(self._listing)


@dataclass(frozen=True, eq=False)
class Pack:
    """`listing` and `entries` are by `name_key`. `read` reads an entry's lines, and keeps the result."""

    digest: str = ""
    listing: Mapping[str, Listed] = field(default_factory=dict)
    read: Callable[[str], Entry] = Entry
    # Its part of the story's phrasebook, as JSON.
    phrases: str = ""
    sheet: PackSheet = field(default_factory=PackSheet)
    # The stats that it declares or works out.
    stats: frozenset[str] = frozenset()
    meters: frozenset[str] = frozenset()

    @cached_property
    def entries(self) -> Mapping[str, Entry]:
        return _Entries(self.listing, self.read)

    @property
    def weight(self) -> int:
        """The memory that it holds, as a number of ordinary entries."""
        return len(self.listing)

    def keys_of(self, kind: str) -> tuple[str, ...]:
        return self._by_kind.get(kind, ())

    def keys_tagged(self, wanted: str) -> tuple[str, ...]:
        """The entries that are of all of these tags, as the pack's own sheet asks for them."""
        if wanted not in self._tagged:
            listed = self.listing.items()
            self._tagged[wanted] = tuple(
                key for key, each in listed if has_tags(wanted, each.kind, each.tags)
            )
        return self._tagged[wanted]

    @cached_property
    def _tagged(self) -> dict[str, tuple[str, ...]]:
        return {}

    @cached_property
    def with_auras(self) -> list[Entry]:
        return [self.read(key) for key, each in self.listing.items() if each.has_aura]

    @cached_property
    def creature_figures(self) -> set[str]:
        return {name for key in self.keys_of(CREATURE) for name in self.listing[key].figures}

    def narrowed(
        self, with_hidden: bool, switched_off: tuple[str, ...], shapes: tuple[str, ...] = ()
    ) -> "Pack":
        """The creatures among `shapes`, and their actions, are there though they be hidden."""
        asked = with_hidden, switched_off, shapes
        if (view := self._views.get(asked)) is None:
            if len(self._views) >= VIEWS_OF_A_PACK:
                self._views.clear()
            off = set(switched_off)
            owned = tuple(f" ({each})" for each in shapes)
            kept = {
                key: each
                for key, each in self.listing.items()
                if key not in off and (with_hidden or not each.hidden or key in shapes or key.endswith(owned))
            }
            view = self._views[asked] = replace(self, listing=kept)
        return view

    @cached_property
    def _views(self) -> dict[tuple[bool, tuple[str, ...], tuple[str, ...]], "Pack"]:
        return {}

    @cached_property
    def _by_kind(self) -> dict[str, tuple[str, ...]]:
        kinds = {each.kind for each in self.listing.values()}
        return {kind: tuple(key for key, e in self.listing.items() if e.kind == kind) for kind in kinds}


class Library:
    """The packs that this process has opened, by digest. A site sets `fetch`, to open any other."""

    def __init__(self) -> None:
        self.fetch: Callable[[str], Pack | None] = lambda digest: None
        self._open: WeakValueDictionary[str, Pack] = WeakValueDictionary()
        # Holds on to those that were used last. Any other stays open only while something else holds it.
        self._latest: OrderedDict[str, Pack] = OrderedDict()
        self._lock = Lock()

    def add(self, pack: Pack) -> None:
        with self._lock:
            self._open[pack.digest] = self._latest[pack.digest] = pack
            while sum(each.weight + BARE_PACK for each in self._latest.values()) > ENTRIES_IN_MEMORY:
                self._latest.popitem(last=False)

    def in_memory(self, digest: str) -> Pack | None:
        with self._lock:
            if digest in self._latest:
                self._latest.move_to_end(digest)
                return self._latest[digest]
        if pack := self._open.get(digest):
            self.add(pack)
        return pack

    def find(self, digest: str) -> Pack | None:
        return self.in_memory(digest) or self.fetch(digest)


LIBRARY = Library()
NO_PACK = Pack()


def whole_pack_of(state: State) -> Pack:
    """The campaign's pack as it was written, with what is hidden or switched off."""
    if (taken := state.own.pack) is None:
        return NO_PACK
    if (pack := LIBRARY.find(taken.digest)) is None:
        raise Refusal(f"This campaign plays by the pack {taken.name}, whose file is not here.")
    return pack


def pack_of(state: State) -> Pack:
    """The campaign's pack, less what is switched off, and in a player's state, less what is hidden."""
    if (taken := state.own.pack) is None:
        return NO_PACK
    shapes = () if taken.with_hidden else shapes_of_the_party(state)
    return whole_pack_of(state).narrowed(taken.with_hidden, state.own.switched_off, shapes)
