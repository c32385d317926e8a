"""Reads a plain consequence: one with no group, no “if” and no effects after a colon."""

import re
from collections.abc import Callable

from engine import consequence as c
from engine.durations import duration_in, read_duration
from engine.effects.verb import WorldPhrase
from engine.mechanics.amounts import read_amount
from engine.mechanics.cues import stage_named
from engine.names import figure_name, name_key, tidy_name
from engine.reading.consequences.mentions import Mentions
from engine.reading.consequences.on_sheet import SheetReader
from engine.reading.consequences.usage import usage
from engine.refusal import Refusal
from engine.world.state import State

MAX_DURATION_WORDS = 12
KEYWORDS = frozenset(
    "self party timer time scene stage reveal hide lock unlock noise room door to for from in then "  # noqa: SIM905
    "is gains loses gives moves trait stat max".split()
)
_MINUS = re.compile(r"[−–](?= ?[0-9d(@])", re.I)
_WAITS = tuple(
    re.compile(form + r"(?: in (.+))?", re.I)
    for form in (
        r"(?:let )?(.+?) (?:go(?:es)? by|pass(?:es)?(?: by)?|elapses?|later)",
        r"(?:wait|skip)(?: for)? (.+?)",
    )
)


def with_plain_minus(line: str) -> str:
    return _MINUS.sub("-", line)


class PlainReader:
    """`read_then` reads the lines that a timer fires."""

    def __init__(
        self, state: State, actor: int | None, read_then: Callable[[str], tuple[c.Consequence, ...]]
    ) -> None:
        self._state, self._mentions, self._read_then = state, Mentions(state), read_then
        self._sheet = SheetReader(state, actor, self._mentions)

    def line(self, typed: str) -> c.Consequence:
        line = with_plain_minus(typed).rstrip(".")
        first = name_key(line).partition(" ")[0]
        try:
            if rule := self._mentions.own_rule(WorldPhrase, line):
                return c.OwnOnWorld(rule, line)
            if waited := self._wait(line):
                return waited
            line = _in_rounds(line)
            if m := re.fullmatch(r"(?:the )?adventure is (won|lost)", line, re.I):
                return c.EndAdventure("won" if m[1].lower() == "won" else "lost")
            # "Time Lord health -1" is about a character, and "time passes" is not.
            if first in KEYWORDS and (found := self._on_world(line)):
                return found
            if m := re.fullmatch(r"rolls? on (.+)", line, re.I):
                return self._sheet.roll_table(c.SELF, m[1])
            return self._sheet.line(line)
        except Refusal as refusal:
            raise Refusal(f"In “{typed}”: {refusal}") from None

    def _wait(self, line: str) -> c.PassTime | None:
        if m := re.fullmatch(
            r"time (?:passes|goes by)[:,]?(?: (?!in )(?:for )?(.+?))?(?: in (.+))?", line, re.I
        ):
            return c.PassTime(read_duration(m[1] or "1"), self._mentions.scene(m[2]))
        for form in _WAITS:
            if (m := form.fullmatch(line)) and (rounds := duration_in(m[1])) is not None:
                return c.PassTime(rounds, self._mentions.scene(m[2]))
        return None

    def _on_world(self, line: str) -> c.Consequence | None:
        def match(pattern: str) -> re.Match[str] | None:
            return re.fullmatch(pattern, line, re.I)

        if m := match(
            r"timer (.+?) starts(?: at| in)? (\S+)((?: (?:hidden|repeating|rounds?|turns?),?)*)"
            r"(?: in (.+?))?(?: then (.+))?"
        ):
            return self._timer(*m.groups())
        if m := match(r"timer (.+) stops"):
            return c.StopTimer(self._mentions.timer_name(m[1]))
        if m := match(r"timer (.+?) ([-+] ?\S+)"):
            return c.ShiftTimer(self._mentions.timer_name(m[1]), read_amount(m[2]))
        if m := match(r"stage (.+) begins"):
            return c.CueStage(stage_named(self._state, m[1]).name)
        if not any(self._mentions.subjects(line)) and (m := match(r"scene ([^-+=]+?) ?(= ?.+|[-+].+)")):
            amount = read_amount(m[2].removeprefix("="))
            return c.ChangeSceneValue(figure_name(m[1], "value"), amount, sets=m[2].startswith("="))
        if m := match(r"noise ([0-9]{1,9})(?: in (.+))?"):
            return c.MakeNoise(int(m[1]), self._mentions.room(m[2]) if m[2] else None)
        if m := match(r"(lock|unlock) (?:door )?(.+ to .+)"):
            return c.Lock(self._mentions.door(m[2]), m[1].lower() == "lock")
        if m := match(r"(reveal|hide) (.+)"):
            return self._reveal(m[2], m[1].lower() == "reveal")
        if not any(self._mentions.subjects(line)) and not match(
            r"(is|gains|loses|gives|moves|trait|stat|max) .*"
        ):
            raise Refusal(usage(line))
        return None

    def _timer(self, name: str, length: str, flags: str, scene: str | None, then: str | None) -> c.StartTimer:
        fired = self._read_then(then) if then else ()
        if any(isinstance(each, c.StartTimer) and each.then for each in fired):
            raise Refusal("A timer that another one starts cannot have a “then” of its own.")
        flags = flags.lower()
        return c.StartTimer(
            tidy_name(name, "timer's name"),
            read_amount(length),
            hidden="hidden" in flags,
            repeats="repeating" in flags,
            counts="turns" if "turn" in flags else "rounds",
            scene=self._mentions.scene(scene),
            then=fired,
        )

    def _reveal(self, what: str, shown: bool) -> c.Consequence:
        if m := re.fullmatch(r"timer (.+)", what, re.I):
            return c.RevealTimer(self._mentions.timer_name(m[1]), shown)
        if m := re.fullmatch(r"door (.+? to .+?)(?: (?:for|from) (.+))?", what, re.I):
            return c.RevealDoor(self._mentions.who(m[2] or c.PARTY), self._mentions.door(m[1]), shown)
        if m := re.fullmatch(r"room (.+)", what, re.I):
            split = re.fullmatch(r"(.+) (?:to|for|from) (.+)", m[1], re.I)
            room, who = (m[1], c.PARTY) if not split or self._mentions.rooms_called(m[1]) else split.groups()
            return c.RevealRoom(self._mentions.who(who), self._mentions.room(room), shown)
        return c.RevealCharacter(self._mentions.who(what), shown)


def _in_rounds(line: str) -> str:
    """With the length of a condition or a timer as a number: “for an hour” becomes “for 600”."""
    for lead in reversed(list(re.finditer(r"\b(?:for|starts(?: at| in)?) ", line, re.I))):
        words = line[lead.end() :].split(" ")
        for end in range(min(len(words), MAX_DURATION_WORDS), 0, -1):
            span = " ".join(words[:end])
            # Rounds and turns are read further on, where a timer tells them apart.
            if not re.fullmatch(r"[0-9]+ (rounds?|turns?)", span, re.I) and (rounds := duration_in(span)):
                line = " ".join([line[: lead.end()] + str(rounds), *words[end:]])
                break
    return line
