"""The rulings and narration on a desk as its page shows them, and how two writers' changes are merged.

A page carries the version that it was loaded from: a digest of each part, such as one row's ruling.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from msgspec.structs import asdict, replace

from games.composing.typed_rulings import TypedChange, TypedRoll, TypedRuling, TypedRulings, TypedStep
from games.fingerprints import fingerprint

Typed = TypeVar("Typed", bound=TypedRoll)
_OF_THE_TURN = ("held", "calls", "consequences", "changes")
_LISTS = ("consequences", "on_success", "on_failure", "modifiers")


@dataclass(frozen=True)
class Work:
    narration: Mapping[int, str]
    rulings: TypedRulings

    @property
    def version(self) -> str:
        return ",".join(["v", *(f"{part}:{digest}" for part, digest in self.digests().items())])

    def digests(self) -> dict[str, str]:
        """Returns a digest of each part that is not blank."""
        shown = as_shown(self.rulings)
        parts: dict[str, object] = {name: getattr(shown, name) for name in _OF_THE_TURN}
        parts |= {f"text-{section}": text for section, text in self.narration.items()}
        parts |= {f"row-{key}": row for key, row in shown.rows.items() if not row.is_blank}
        return {part: fingerprint(each) for part, each in parts.items() if each}


@dataclass
class Merged:
    """A merge's result. Where both sides changed a part, `work` keeps the stored one."""

    work: Work
    clashing_narration: dict[int, str] = field(default_factory=dict)
    clashing_rulings: TypedRulings = field(default_factory=TypedRulings)
    has_clash: bool = False
    # The desk holds something that the page has not shown.
    has_news: bool = False


def merge(version: str, stored: Work, typed: Work) -> Merged:
    """Merges in what `typed` has changed since `version`. An empty version counts as up to date."""
    theirs, mine = stored.digests(), typed.digests()
    loaded = dict(each.partition(":")[::2] for each in version.split(",")[1:]) if version else theirs
    differing = {part for part in theirs.keys() | mine.keys() if theirs.get(part) != mine.get(part)}
    changed_here = {part for part in differing if mine.get(part) != loaded.get(part)}
    changed_there = {part for part in differing if theirs.get(part) != loaded.get(part)}
    clashes = changed_here & changed_there
    lost = _with_parts(Work({}, TypedRulings()), typed, clashes)
    work = _with_parts(stored, typed, changed_here - clashes)
    return Merged(work, dict(lost.narration), lost.rulings, bool(clashes), bool(changed_there))


def _with_parts(work: Work, source: Work, parts: set[str]) -> Work:
    narration, rows, of_the_turn = dict(work.narration), dict(work.rulings.rows), {}
    for part in sorted(parts):
        kind, _, key = part.partition("-")
        if kind == "text":
            narration[int(key)] = source.narration.get(int(key), "")
        elif kind != "row":
            of_the_turn[kind] = getattr(source.rulings, kind)
        elif int(key) in source.rulings.rows:
            rows[int(key)] = source.rulings.rows[int(key)]
        else:
            rows.pop(int(key), None)
    return Work(narration, replace(work.rulings, rows=rows, **of_the_turn))


def as_shown(rulings: TypedRulings) -> TypedRulings:
    """The same rulings as one-line fields hold them. The API also takes numbers and line breaks."""
    rows = {
        key: TypedRuling(row.action, tuple(map(_roll_as_shown, row.steps)), _changes_as_shown(row.changes))
        for key, row in rulings.rows.items()
    }
    return replace(
        rulings,
        rows=rows,
        held=tuple(sorted(set(rulings.held))),
        calls=tuple(map(_roll_as_shown, rulings.calls)),
        consequences=_on_one_line(rulings.consequences, "; "),
        changes=_changes_as_shown(rulings.changes),
    )


def _on_one_line(text: str, between: str) -> str:
    return between.join(filter(None, map(str.strip, text.splitlines())))


def _roll_as_shown(typed: Typed) -> Typed:
    texts: dict[str, Any] = {name: each for name, each in asdict(typed).items() if isinstance(each, str)}
    texts["against"] = str(typed.against)
    return replace(
        typed, **{name: _on_one_line(text, "; " if name in _LISTS else " ") for name, text in texts.items()}
    )


def _changes_as_shown(changes: Mapping[str, TypedChange]) -> dict[str, TypedChange]:
    def shown(to: int | str) -> str:
        return f"{to:+}" if isinstance(to, int) else _on_one_line(to, "; ")

    return {key: TypedChange(shown(each.to), each.strike) for key, each in sorted(changes.items())}


def ruling_in_words(ruling: TypedRuling) -> str:
    """Returns all that was typed in a ruling, so that it can be typed again."""
    steps = [", ".join(_said_in(step)) or "default" for step in ruling.steps]
    if len(steps) > 1:
        steps = [f"step {number}: {step}" for number, step in enumerate(steps, 1)]
    return ". ".join([*steps, *_changes_in_words(ruling.changes)])


def turn_rulings_in_words(rulings: TypedRulings) -> str:
    """Returns in words the rulings that belong to no row."""
    calls = (f"a call for {each.name or 'a roll'}: {', '.join(_said_in(each))}" for each in rulings.calls)
    return ". ".join(filter(None, [rulings.consequences, *calls, *_changes_in_words(rulings.changes)]))


def _said_in(typed: TypedRoll) -> Iterator[str]:
    if isinstance(typed, TypedStep):
        said = {
            "“{}”": typed.text,
            "{}": "" if typed.verdict in ("default", "roll") else typed.verdict,
            "as the move “{}”": typed.move,
            "modifiers “{}”": typed.modifiers,
            "consequences “{}”": typed.consequences,
            "rolls on {}": " and ".join(typed.tables),
        }
        yield from (form.format(text) for form, text in said.items() if text)
    if typed.roll:
        needs = f" for at {'most' if typed.at_most else 'least'} {typed.against}"
        yield f"roll {typed.roll}{'' if typed.against == '' else needs}"
    if typed.on_success:
        yield f"on success “{typed.on_success}”"
    if typed.on_failure:
        yield f"on failure “{typed.on_failure}”"


def _changes_in_words(changes: Mapping[str, TypedChange]) -> Iterator[str]:
    for each in changes.values():
        yield "a result struck" if each.strike else f"a result changed to “{each.to}”"
