"""An effect as a GM types it, `[GROUP] WHAT [if TERM, TERM][: EFFECT & EFFECT]`, and back again."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import assert_never

from msgspec.structs import replace

from engine.consequence import SELF, Amount
from engine.dice.single_roll import one_roll
from engine.effects.rules import Verb
from engine.effects.situation import COMPARISON
from engine.mechanics.amounts import read_amount
from engine.names import did_you_mean, figure_name, name_key, tidy_name
from engine.reading.consequences.lines import MAX_LINE, read_consequences
from engine.reading.consequences.writing import write_consequence
from engine.refusal import Refusal
from engine.ruleset.lookup import ruleset_named
from engine.world.entry import USER, Do, Effect, Later, Remind, Save, Spawn, Special
from engine.world.limits import MAX_STEPS, at_most, within
from engine.world.state import State

MAX_NESTING = 4
# A line, and what it does. Any consequence is an effect too.
EXAMPLES = (
    ("target hp -1d8+@str", "A consequence for “self”, “target”, “allies”, “foes” or “others”."),
    ("target is stunned for 1 if total>=18", "“if” may compare total, natural, margin, dealt and amount."),
    ("foes hp -1d6 if target undead, not self cursed", "“if” may name a condition or a trait."),
    ("target saves 1d20+@dex against 13: target hp -2d6 otherwise target hp -1", "Failed, then passed."),
    ("after 1d4: others hp -3 & noise 2", "Starts a timer."),
    ("summon 1d4 Imp with hp 1, str 2", "Adds NPCs on the user's side."),
    ("gm: Decide what the spirits answer.", "Stops at the desk with this reminder."),
)
_AMOUNT = r"[-+]?(?:[0-9(@]|d[0-9%])\S*"


def read_formula(text: str) -> str:
    """Dice and arithmetic over @stat, @target.stat and @scene.value."""
    expression = one_roll(_plain(text))
    if expression.label:
        raise Refusal(f"“{expression.label}” is not part of a formula. A stat is written like @str.")
    return expression.notation.replace(" ", "")


def write_formula(formula: object) -> str:
    return re.sub(r"@(target|scene)_", r"@\1.", str(formula))


def _plain(text: str) -> str:
    return re.sub(r"@(target|scene)\.", lambda found: f"@{found[1].lower()}_", text, flags=re.I)


class LineReader:
    """`tags` are those of the entry that the lines belong to."""

    def __init__(self, state: State, tags: Collection[str] = ()) -> None:
        self._state, self._rules = state, ruleset_named(state.ruleset).effects
        self._tags = {*self._rules.tags, *tags}
        self._subjects = tuple(f"{each} " for each in self._rules.subjects)

    def effects(self, lines: Iterable[str]) -> tuple[Effect, ...]:
        return tuple(self._effect(line, 0) for line in self._tidy(lines))

    def passives(self, lines: Iterable[str]) -> tuple[Special, ...]:
        return tuple(self._passive(line) for line in self._tidy(lines))

    def _tidy(self, lines: Iterable[str]) -> list[str]:
        kept = [tidy_name(_plain(each), "effect", MAX_LINE) for each in lines if each.strip()]
        at_most(len(kept), MAX_STEPS, "effects")
        return kept

    def _passive(self, line: str) -> Special:
        on, what, when, rest = self._parts(line)
        if special := self._special(what, rest, self._rules.passives, 0):
            return replace(special, on=on or USER, when=self._terms(when))
        hint = did_you_mean(what, self._rules.passives)
        raise Refusal(f"“{what}” is not a standing effect in this game.{hint}")

    def _parts(self, line: str) -> tuple[str, str, str, str]:
        head, _, rest = line.partition(":")
        what, *when = re.split(r" if ", head.strip(), maxsplit=1, flags=re.I)
        groups = (each for each in self._rules.groups if f"{what.lower()} ".startswith(f"{each} "))
        on = max(groups, key=len, default="")
        return on, what[len(on) :].strip(), "".join(when), rest.strip()

    def _effect(self, line: str, depth: int) -> Effect:
        within(depth, "The depth of effects within effects", 0, MAX_NESTING)
        on, what, when, rest = self._parts(line)
        effect = self._special(what, rest, self._rules.verbs, depth) or self._shared(what, rest, depth)
        if effect is None:
            if rest or ";" in what:
                raise Refusal(f"“{line}” is not an effect. Put each on a line of its own.")
            consequences = read_consequences(self._state, f"{SELF} {what}" if on else what, actor=0)
            if not consequences:
                raise Refusal(f"“{line}” does not say what happens.")
            effect = Do(consequences[0])
        return replace(effect, on=on or USER, when=self._terms(when))

    def _shared(self, what: str, rest: str, depth: int) -> Effect | None:
        if what.lower() == "gm":
            return Remind(rest)
        if m := re.fullmatch(rf"after ({_AMOUNT})(?: rounds?)?", what, re.I):
            return Later(read_amount(m[1]), self._within(rest, depth))
        if m := re.fullmatch(r"saves? (.+) against (.+)", what, re.I):
            failure, *success = re.split(r"(?:^| )otherwise ", rest, maxsplit=1, flags=re.I)
            branches = self._within(failure, depth), self._within("".join(success), depth)
            return Save(read_formula(m[1]), read_formula(m[2]), *branches)
        if m := re.fullmatch(rf"summon (?:({_AMOUNT}) )?(.+?)(?: with (.+))?", what, re.I):
            figures = read_figures(m[3] or "")
            return Spawn(tidy_name(m[2], "creature's name"), read_amount(m[1] or "1"), figures)
        return None

    def _special(self, what: str, rest: str, verbs: Mapping[str, Verb], depth: int) -> Special | None:
        key = name_key(what)
        # "foes take" and "target takes" are one verb.
        spellings = {form: name for name in verbs for form in (name.removesuffix("s"), name)}
        said = max((each for each in spellings if f"{key} ".startswith(f"{each} ")), key=len, default="")
        m = re.fullmatch(rf"(?: ({_AMOUNT}))?(.*?)(?: for ({_AMOUNT})(?: rounds?)?)?", key[len(said) :])
        if not (said and m):
            return None
        verb, words = verbs[spellings[said]], tuple(m[2].split())
        for word in words:
            if verb.words is not None and word not in verb.words:
                raise Refusal(f"In “{what}”: “{said}” takes no “{word}”.{did_you_mean(word, verb.words)}")
        if verb.needs_amount and not m[1]:
            raise Refusal(f"In “{what}”: “{said}” needs a number after it.")
        amount, rounds = (read_amount(each) if each else None for each in (m[1], m[3]))
        return Special(spellings[said], amount, words, rounds, self._within(rest, depth))

    def _within(self, text: str, depth: int) -> tuple[Effect, ...]:
        """The first that has a colon takes all that follows it."""
        head, colon, rest = text.partition(":")
        lines = [each.strip() for each in head.split(" & ")]
        lines[-1] += colon + rest
        return tuple(self._effect(each, depth + 1) for each in lines if each)

    def _terms(self, text: str) -> tuple[str, ...]:
        key = name_key(text).replace("≥", ">=").replace("≤", "<=")
        terms = tuple(each.strip() for each in key.split(",") if each.strip())
        for claim in (each for term in terms for each in term.removeprefix("not ").split(" or ")):
            if not (claim in self._tags or COMPARISON.fullmatch(claim) or claim.startswith(self._subjects)):
                hint = did_you_mean(claim, self._tags) or " Write one like “target undead” or “total>=15”."
                raise Refusal(f"An “if” cannot tell whether “{claim}”.{hint}")
        return terms


def read_figures(text: str) -> dict[str, int]:
    """From `hp 1, str 2`."""
    figures = {}
    for pair in filter(None, map(str.strip, name_key(text).replace("−", "-").split(","))):
        if not (m := re.fullmatch(r"(.+?)[ =]+([-+]?[0-9]{1,9})", pair)):
            raise Refusal(f"“{pair}” is not a name and a number, such as “hp 5”.")
        figures[figure_name(m[1], "figure")] = int(m[2])
    at_most(len(figures), MAX_STEPS, "figures")
    return figures


def write_figures(figures: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {value}" for name, value in figures.items())


def write_effect(state: State, effect: Effect) -> str:
    def joined(effects: Iterable[Effect]) -> str:
        return " & ".join(write_effect(state, each) for each in effects)

    def lasts(rounds: Amount | None) -> str:
        return "" if rounds is None else f"for {rounds}"

    on, rest = "" if effect.on == USER else effect.on, ""
    match effect:
        case Do():
            what = write_consequence(state, effect.consequence)
            what = what.removeprefix(f"{SELF} ") if on else what
        case Save():
            what = f"saves {effect.roll} against {effect.against}"
            rest = joined(effect.failure) + (f" otherwise {joined(effect.success)}" if effect.success else "")
        case Later():
            what, rest = f"after {effect.rounds}", joined(effect.then)
        case Spawn():
            what = f"summon {effect.count} {effect.name}"
            what += f" with {write_figures(effect.figures)}" if effect.figures else ""
        case Remind():
            what, rest = "gm", effect.text
        case Special():
            amount = "" if effect.amount is None else str(effect.amount)
            what = " ".join(filter(None, [effect.verb, amount, *effect.words, lasts(effect.rounds)]))
            rest = joined(effect.then)
        case _:
            assert_never(effect)
    when = f" if {', '.join(effect.when)}" if effect.when else ""
    return write_formula(f"{on} {what}{when}".strip() + (f": {rest.strip()}" if rest else ""))
