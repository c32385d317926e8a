"""The one reader of the rules language: `[WHO] WHAT [if TERM, TERM][: LINE & LINE]`.

It is for the GM: its refusals name whatever is in the state that it is given.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from engine import consequence as c
from engine.consequence import SELF, TARGET, USER, Do, Effect, Perform, Special
from engine.effects.mentions import Mentions
from engine.effects.rules import rules_of, verbs_of
from engine.effects.situation import COMPARISON
from engine.effects.verb import Line
from engine.mechanics.amounts import with_plain_names
from engine.names import did_you_mean, name_key, tidy_name
from engine.reading.consequences.figures import any_tags, read_comparison, read_figure_passive
from engine.reading.consequences.plain import read_plain, with_plain_minus
from engine.reading.notation import with_terms_marked
from engine.refusal import Refusal
from engine.ruleset.lookup import ruleset_named
from engine.world.limits import MAX_CONSEQUENCES, MAX_ON_SHEET, MAX_STEPS, at_most, within
from engine.world.screen import EVERY_SHEET
from engine.world.state import State

MAX_LINE = 500
MAX_NESTING = 4
_SPACED_HARM = re.compile(r"(\btakes? [0-9]*d[0-9]+)((?: [-+] [@\w.]+)+)")

T = TypeVar("T")


def read_consequences(state: State, text: str, actor: int | None = None) -> tuple[c.Consequence, ...]:
    """One to a line, or between semicolons. `actor` is "self", and who a line with no name is about."""
    lines = [" ".join(line.split()) for line in re.split(r"[\n;]", text) if line.strip()]
    at_most(len(lines), MAX_CONSEQUENCES, "consequences")
    if any(len(line) > MAX_LINE for line in lines):
        raise Refusal(f"A consequence may have {MAX_LINE} characters. Put each on a line of its own.")
    reader = LineReader(state, actor)
    return tuple(c.as_consequence(_forgiving(state, reader.ruling, line)) for line in lines)


class LineReader:
    """`tags` are those of the entry that the lines belong to, if any."""

    def __init__(self, state: State, actor: int | None = EVERY_SHEET, tags: Collection[str] = ()) -> None:
        self._state, self._actor, self._rules = state, actor, rules_of(state)
        self._mentions = self._known(actor, 0)
        self._verbs = sorted(verbs_of(state).values(), key=lambda each: -len(each.name))
        self._tags = {*self._rules.tags, *tags}

    def effects(self, lines: Iterable[str]) -> tuple[Effect, ...]:
        return tuple(_forgiving(self._state, partial(self._effect, depth=0), line) for line in _tidy(lines))

    def passives(self, lines: Iterable[str]) -> tuple[Special, ...]:
        return tuple(_forgiving(self._state, self._passive, line) for line in _tidy(lines, MAX_ON_SHEET))

    def ruling(self, line: str, depth: int = 0) -> Effect:
        """A line outside any entry. A name or a text may hold an "if" or a colon, so it is read whole too."""
        try:
            whole = self._plain(line, self._actor, depth)
        except Refusal:
            is_timer = re.match(r"(timer|clock) .+ then ", line, re.I)
            if not is_timer and (effect := self._compound(line, depth, is_ruling=True)):
                return effect
            raise
        if re.search(r":| if ", line, re.I) and not isinstance(whole, c.StartTimer | c.SetDetail):
            with suppress(Refusal):
                effect = self._compound(line, depth, is_ruling=True)
                # A character may be named like a verb.
                is_about_someone = isinstance(getattr(whole, "who", None), int)
                if effect and (isinstance(effect, Do) or not is_about_someone):
                    return effect
        return Do(whole)

    def _effect(self, line: str, depth: int) -> Effect:
        if effect := self._compound(line, depth, is_ruling=False):
            return effect
        if ";" not in line:
            try:
                return Do(self._plain(line, EVERY_SHEET, depth))
            except Refusal:
                if ":" not in line:
                    raise
        raise Refusal(f"“{line}” is not an effect. Put each on a line of its own.")

    def _plain(self, line: str, actor: int | None, depth: int) -> c.Consequence:
        return read_plain(self._known(actor, depth), line)

    def _known(self, actor: int | None, depth: int) -> Mentions:
        def fired(text: str) -> tuple[c.Consequence, ...]:
            return tuple(map(c.as_consequence, _joined(LineReader(self._state, actor).ruling, depth, text)))

        return Mentions(self._state, ruleset_named(self._state.ruleset), actor, fired)

    def _compound(self, line: str, depth: int, *, is_ruling: bool) -> Effect | None:
        """A line with a verb, a group or an "if". None if it has none of them."""
        what, when, rest = _parts(line)
        subjects = list(self._subjects(what, is_ruling))
        for name, on, words in subjects:
            said = Line(self._state, words, rest, partial(_joined, self._effect, depth))
            for verb in self._verbs:
                if effect := verb.read(said):
                    if not (name or on) and self._actor is None and is_ruling and c.needs_a_user(effect):
                        raise Refusal(f"In “{line}”: Say who, as in “Ash {words}”.")
                    is_target = name and not verb.is_done_by_subject
                    return self._said_of(self._who(name), effect, on or (TARGET if is_target else USER), when)
        if rest or ";" in what:
            return None
        for name, on, words in subjects:
            if on and not (name and on == USER):
                plain = self._plain(f"{SELF} {words}", EVERY_SHEET, depth)
                return self._said_of(self._who(name), Do(plain), on, when)
        if not when:
            return None
        plain = self._plain(what, self._actor if is_ruling else EVERY_SHEET, depth)
        if is_ruling and isinstance(plain, c.SheetConsequence) and plain.who != SELF:
            return self._said_of(plain.who, Do(replace(plain, who=SELF)), TARGET, when)
        return self._said_of(SELF, Do(plain), USER, when)

    def _subjects(self, what: str, is_ruling: bool) -> Iterator[tuple[str, str, str]]:
        """Each way to read it as a name, a group and further words. The name and the group may be empty."""
        named = [each for each in self._mentions.subjects(what) if name_key(each[0]) != SELF]
        for name, words in ("", what), *named:
            on, further = self._group(words)
            # Outside an entry, only a name or a save gives a target.
            if on and not (on == TARGET and (name or is_ruling)):
                yield name, on, further
        yield from ((name, "", words) for name, words in named)
        yield "", "", what

    def _group(self, what: str) -> tuple[str, str]:
        groups = (each for each in self._rules.groups if f"{what.lower()} ".startswith(f"{each} "))
        on = max(groups, key=len, default="")
        return on, what[len(on) :].strip()

    def _who(self, name: str) -> c.Who:
        return self._mentions.who(name) if name else SELF

    def _said_of(self, who: c.Who, effect: Effect, on: str, when: str) -> Effect:
        effect = replace(effect, on=on, when=self.terms(when, who, TARGET if on == TARGET else USER))
        return effect if who == SELF else Do(Perform(who, effect))

    def _passive(self, line: str) -> Special:
        what, when, rest = _parts(line)
        on, words = self._group(what)
        said = Line(self._state, words, rest, partial(_joined, self._effect, 0))
        for name, passive in sorted(self._rules.passives.items(), key=lambda each: -len(each[0])):
            if special := said.usual_form(name, passive.words, passive.needs_amount):
                has_any_kind = passive.is_about_harm and verbs_of(self._state)["takes"].words is None
                is_open = has_any_kind or passive.asks_anything
                reader = LineReader(self._state, tags={*self._tags, *(any_tags(when) if is_open else ())})
                return replace(special, on=on or USER, when=reader.terms(when))
        if not (on or rest) and (figure := read_figure_passive(self._mentions, words)):
            return replace(figure, when=self.terms(when))
        hint = did_you_mean(words, self._rules.passives)
        raise Refusal(f"“{words}” is not a standing effect in this game.{hint}")

    def terms(self, text: str, who: c.Who = SELF, role: str = USER) -> tuple[str, ...]:
        """The name of `who` may stand for its `role`."""

        def read(claim: str) -> str:
            for name, words in self._mentions.subjects(claim) if who != SELF else ():
                if claim not in self._tags and not claim.startswith(subjects) and self._who(name) == who:
                    claim = f"{role} {words}"
            if claim not in self._tags and COMPARISON.fullmatch(claim):
                return read_comparison(self._mentions, claim)
            if not (
                claim in self._tags or claim.startswith(subjects) or self._rules.knows_tag(self._state, claim)
            ):
                hint = did_you_mean(claim, self._tags) or " Write one like “target undead” or “total>=15”."
                raise Refusal(f"An “if” cannot tell whether “{claim}”.{hint}")
            return re.sub(r"^(self|target|source) (?:is|are) ", r"\1 ", claim)

        subjects, terms = tuple(f"{each} " for each in self._rules.subjects), []
        key = name_key(text).replace("≥", ">=").replace("≤", "<=").replace("==", "=")
        for typed in filter(None, map(str.strip, key.split(","))):
            term = re.sub(r"^(?!not |.* or )(.+?) (?:is|are) not ", r"not \1 ", typed)
            claims = " or ".join(map(read, term.removeprefix("not ").split(" or ")))
            terms.append(f"not {claims}" if term.startswith("not ") else claims)
        return tuple(terms)


def _forgiving(state: State, read: Callable[[str], T], line: str) -> T:
    """Reads a line as it is typed, or failing that, with an @ before each stat in its amounts."""
    # After “takes”, any further word would pass for the kind of harm.
    line = _SPACED_HARM.sub(lambda found: found[1] + found[2].replace(" ", ""), line)
    try:
        return read(line)
    except Refusal:
        if (meant := with_terms_marked(state, line)) == line:
            raise
        with suppress(Refusal):
            return read(meant)
        raise


def _tidy(lines: Iterable[str], most: int = MAX_STEPS) -> list[str]:
    kept = [tidy_name(with_plain_names(each), "effect", MAX_LINE) for each in lines if each.strip()]
    at_most(len(kept), most, "effects")
    return kept


def _parts(line: str) -> tuple[str, str, str]:
    """What is done, the terms of its "if", and what follows its colon."""
    head, _, rest = with_plain_names(line).partition(":")
    what, *when = re.split(r" if ", with_plain_minus(head).strip().rstrip("."), maxsplit=1, flags=re.I)
    return what, "".join(when), rest.strip()


def _joined(read: Callable[[str, int], Effect], depth: int, text: str) -> tuple[Effect, ...]:
    """Lines joined by "&". The first whose verb has a colon takes all that follows it."""
    lines = [each.strip() for each in text.split(" & ") if each.strip()]
    effects: list[Effect] = []
    for place, line in enumerate(lines):
        within(depth + 1, "The depth of effects within effects", 0, MAX_NESTING)
        effect = read(line, depth + 1)
        has_verb = not all(isinstance(each, Do) for each in c.every([effect]))
        if ":" in line and has_verb and lines[place + 1 :]:
            return (*effects, read(" & ".join(lines[place:]), depth + 1))
        effects.append(effect)
    return tuple(effects)
