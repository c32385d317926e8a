"""Replaces the name of a stat or a meter, only where it means that figure."""

import re
from collections.abc import Collection, Iterable
from typing import Any

import msgspec
from msgspec.structs import replace

from engine import consequence as c
from engine.effects.holdings import holdings
from engine.effects.limited_uses import meter_of
from engine.effects.situation import COMPARISON
from engine.effects.standing import FIGURE
from engine.effects.verbs.after import Pending
from engine.events import log
from engine.history.renaming.fields import TYPED_LINES
from engine.history.renaming.known_names import names_in
from engine.history.renaming.replacement import Field, Replacement
from engine.mechanics.formulas import ADJUSTED
from engine.names import figure_key, name_key
from engine.world.entry import CREATURE, OPTION, Entry
from engine.world.entry_layers import EntryLayers
from engine.world.screen import EVERY_SHEET
from engine.world.state import State

# These hold just the name, as a string or as a dictionary's keys. “max ” or a mark's words may open it.
_HELD_IN = frozenset(
    {
        *(f"{each}.name" for each in ("ChangeMeter", "SetMeter", "FillMeter", "ChangeStat", "SetStat")),
        *(f"{each}.name" for each in ("SetMaximum", "ChangeMaximum", "Meter", "MeterRule", "Formula")),
        *("Cost.name", "Stage.meter", "OwnRules.editable"),
    }
)
_KEYS_OF = frozenset(
    {
        *("Character.stats", "Character.meters", "Character.marks", "Screen.stats", "Screen.meter_rules"),
        *("OwnRules.formulas", "Entry.figures", "Spawn.figures"),
        *("CharacterEntry.stats", "CharacterEntry.pools"),
    }
)
# By verb, which of its words names a figure.
FIGURE_WORD_OF = {FIGURE: 0, "fits within": 0, "shares": 0, "clears": 1}
_OWNER = r"(?:(?:target|source)[._])?(?:max[_ ])?"
# In a typed line, a bare word is a figure if it is read, compared, changed or given a number.
_READ_AFTER = re.compile(
    r"(?:[+*/=<>−(] ?|(?<![^\W\d])- ?|\w\.|\bstat |\b(?:shares?|within) \S+ )(?:max[_ ])?$", re.I
)
_CHANGED_BY = re.compile(r" ?(?:[=<>≤≥]|!=)| [-+−–]|[-+−][0-9(@]")
_SUMMONED_WITH = re.compile(r"\bsummon .+ with (?:[^&:]+, ?)?$", re.I)
_OF_SOMETHING_ELSE = re.compile(r"(?:\b(?:timer|clock|scene|trait|on)[ .]|@)$", re.I)


class FigureReplacement(Replacement):
    """`old` and `new` are as a roll reads them. A word of prose, or another thing's name, is left alone."""

    def __init__(self, old: str, new: str, *, sparing: Iterable[str] = ()) -> None:
        spaced = old.replace("_", " ")
        super().__init__(old, new, also=[spaced], sparing=sparing)
        name = re.escape(old)
        self._marked = re.compile(rf"(@{_OWNER}){name}(?!\w)", re.I)
        self._compared = re.compile(rf"((?<!\w){_OWNER}){name}(?!\w)")
        self._label = re.compile(rf"((?:{ADJUSTED}|by hand )?(?:max )?)(?:{name}|{re.escape(spaced)})", re.I)

    def in_text(self, text: str, *, as_spelt: bool = True) -> str:
        """Takes the text for lines of the rules language, as they were typed."""

        def replaced(found: re.Match[str]) -> str:
            before, after = found.string[: found.start()], found.string[found.end() :]
            if found["spared"] or _OF_SOMETHING_ELSE.search(before):
                return found[0]
            is_meant = _READ_AFTER.search(before) or _CHANGED_BY.match(after) or _SUMMONED_WITH.search(before)
            return self.new if is_meant else found[0]

        text = re.sub(rf"(?<![\w@.])(max_){re.escape(self.old)}(?!\w)", self._after_its_opening, text)
        return self._pattern.sub(replaced, self._marked.sub(self._after_its_opening, text))

    def in_json(self, plain: Any) -> Any:
        changed = super().in_json(plain)
        if isinstance(plain, dict) and isinstance(against := plain.get("against"), str):
            changed["against"] = super().in_text(against)
        return changed

    def in_stored(
        self, value: Any, plain: Any, only: Collection[Field] | None = None, field: Field = ""
    ) -> Any:
        changed = super().in_stored(value, plain, only, field)
        if isinstance(value, c.Special) and (place := FIGURE_WORD_OF.get(value.verb)) is not None:
            changed["words"] = [self._in_label(e) if n == place else e for n, e in enumerate(value.words)]
        # The figures of any other entry, such as its reach, are no sheet's.
        if isinstance(value, Entry) and value.figures and value.kind not in (CREATURE, OPTION):
            changed["figures"] = plain["figures"]
        return changed

    def _key(self, key: object, stored: str, only: Collection[Field] | None, field: Field) -> str:
        is_a_ruleset_mark = field == "Character.marks" and not str(key).startswith((ADJUSTED, "by hand "))
        return (
            self._in_label(key)
            if isinstance(key, str) and field in _KEYS_OF and not is_a_ruleset_mark
            else stored
        )

    def _string(self, text: str, field: Field) -> str:
        if field in _HELD_IN:
            return self._in_label(text)
        if field in TYPED_LINES:
            return self.in_text(text)
        if field == "Value.value" and text.startswith('{"entry":'):
            due = msgspec.json.decode(text, type=Pending)
            return text if (changed := self.in_struct(due)) == due else log.encode(changed)
        if field.endswith((".when", ".only_if")):
            return " or ".join(map(self._in_claim, text.split(" or ")))
        return text if field.endswith(".name") else self._marked.sub(self._after_its_opening, text)

    def _in_claim(self, claim: str) -> str:
        return self._compared.sub(self._after_its_opening, claim) if COMPARISON.fullmatch(claim) else claim

    def _in_label(self, text: str) -> str:
        found = self._label.fullmatch(text)
        return self._after_its_opening(found) if found else text

    def _after_its_opening(self, found: re.Match[str]) -> str:
        return found[1] + self.new


def figure_replacement(state: State, old: str, new: str) -> FigureReplacement:
    """It spares longer names, so that renaming `health` leaves “gains Health Potion +1” alone."""
    names = {name.replace("_", " ") for name in names_in(state) if figure_key(name) != old}
    return FigureReplacement(old, new, sparing=names)


def with_uses_renamed(state: State, old: str, new: str) -> State:
    """Carries what is left of an entry's uses to the meter of its new name."""
    key, was, now = name_key(old), meter_of(Entry(old)), meter_of(Entry(new))
    entry = state.own.all_entries.get(key)
    if was == now or not (was and now) or (entry and entry.limit is None):
        return state
    is_shared = was in state.screen.meter_rules.get(EVERY_SHEET, ()) or any(
        each != key and meter_of(Entry(each)) == was for each in EntryLayers(state)
    )
    if not is_shared:
        return figure_replacement(state, was, now).in_struct(state)
    # Something else goes on using the old meter, so the entry's holders get a copy.
    for each in list(state.characters.values()):
        if was in each.meters and entry in holdings(state, each).entries.values():
            meter = replace(each.meters[was], name=now)
            marks = each.marks | {f"{ADJUSTED}max {now}": meter.maximum}
            state = state.with_character(replace(each, meters=each.meters | {now: meter}, marks=marks))
    return state
