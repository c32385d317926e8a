"""Reads a plain consequence: one with no group, no “if” and no effects after a colon."""

import re

from engine import consequence as c
from engine.effects.mentions import KEYWORDS, Mentions
from engine.effects.phrase import Phrase, SheetPhrase, WorldPhrase
from engine.effects.rules import verbs_of
from engine.effects.verbs import CORE_VERBS
from engine.names import did_you_mean, name_key
from engine.refusal import Refusal


def with_plain_minus(line: str) -> str:
    return re.sub(r"[−–](?= ?[0-9d(@])", "-", line, flags=re.I)


def read_plain(known: Mentions, typed: str) -> c.Consequence:
    """A ruleset's own phrases come before the core's."""
    line = with_plain_minus(typed).rstrip(".")
    phrases = [each for each in verbs_of(known.state).values() if isinstance(each, Phrase)]
    phrases.sort(key=lambda each: (each.is_last_resort, each in CORE_VERBS))
    try:
        for verb in (each for each in phrases if isinstance(each, WorldPhrase)):
            if (said := verb.found_in(known, line)) and (found := verb.consequence(known, said)):
                return found
        return _on_sheet(known, [each for each in phrases if isinstance(each, SheetPhrase)], line)
    except Refusal as refusal:
        raise Refusal(f"In “{typed}”: {refusal}") from None


def _on_sheet(known: Mentions, phrases: list[SheetPhrase], line: str) -> c.Consequence:
    subjects, words, refusals = list(known.subjects(line)), line.split(" "), []
    first = name_key(words[0])
    is_predicate = re.match(r"(is|gains|loses|gives|moves|trait|stat|max) ", line, re.I)
    # "Time Lord health -1" is about a character, and "time flies" is not.
    if first in KEYWORDS and not (subjects or is_predicate):
        raise _not_a_consequence(first)
    for name, rest in [*subjects, *([(c.SELF, line)] if known.actor is not None else [])]:
        try:
            who = known.who(name)
            for verb in phrases:
                if said := verb.found_in(known, rest):
                    return verb.consequence(known, who, said)
        except Refusal as refusal:
            refusals.append(refusal)
    hint = "" if subjects else did_you_mean(words[0], known.cast.values())
    if refusals and (subjects or not hint or len(words) < 3):
        raise refusals[0]
    raise _not_a_consequence(first) if subjects else Refusal(f"There is no character “{words[0]}”.{hint}")


def _not_a_consequence(first_word: str) -> Refusal:
    lines = (line for verb in CORE_VERBS if isinstance(verb, WorldPhrase) for line, _ in verb.examples)
    alike = [line for line in lines if line.startswith(f"{first_word} ")]
    shown = alike or ["Ash health -2", "Ash is stunned for 2", "Ash gains 2 Rope"]
    return Refusal(f"That is not a consequence. Write one like {' or '.join(f'“{each}”' for each in shown)}.")
