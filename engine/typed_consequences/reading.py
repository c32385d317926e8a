"""Reads typed consequences. It is for the GM: its refusals name whatever is in the state that it is given."""

import re
from collections.abc import Callable, Iterator, Mapping

from engine import consequence as c
from engine.consequence_rule import ConsequenceRule, SheetRule, WorldRule
from engine.durations import duration_in, read_duration
from engine.limits import MAX_CONSEQUENCES, at_most, within
from engine.mechanics.amounts import one_roll, split_sign
from engine.mechanics.cues import stage_named
from engine.mechanics.rooms import door_of
from engine.names import (
    did_you_mean,
    figure_key,
    figure_name,
    matching,
    matching_either,
    name_key,
    pick,
    split_modifier,
    tidy_name,
)
from engine.own_rules.tables import table_named
from engine.refusal import Refusal
from engine.rulesets import ruleset_named
from engine.sheet import read_trait
from engine.state import Character, State
from engine.world.screen import EVERY_SHEET

MAX_LINE = 500
MAX_DURATION_WORDS = 12
KEYWORDS = frozenset(
    "self party timer time scene stage reveal hide lock unlock noise room door to for from in then "  # noqa: SIM905
    "is gains loses gives moves trait stat max".split()
)
_PRONOUNS: Mapping[str, c.Who] = {"self": c.SELF, "party": c.PARTY, "the party": c.PARTY, "everyone": c.PARTY}
_MINUS = re.compile(r"[−–](?= ?[0-9d(@])", re.I)
_WAITS = tuple(
    re.compile(form + r"(?: in (.+))?", re.I)
    for form in (
        r"(?:let )?(.+?) (?:go(?:es)? by|pass(?:es)?(?: by)?|elapses?|later)",
        r"(?:wait|skip)(?: for)? (.+?)",
    )
)
_COUNT = r"(?:[0-9(@]|d[0-9%])\S*"


def read_consequences(state: State, text: str, actor: int | None = None) -> tuple[c.Consequence, ...]:
    """One to a line, or between semicolons. `actor` is "self", and who a line with no name is about."""
    lines = [" ".join(line.split()) for line in re.split(r"[\n;]", text) if line.strip()]
    at_most(len(lines), MAX_CONSEQUENCES, "consequences")
    reader = _Reader(state, actor)
    return tuple(reader.line(line) for line in lines)


def read_amount(text: str) -> c.Amount:
    sign, size = split_sign(text)
    if re.fullmatch(r"[0-9]{1,15}", size.strip()):
        return within(sign * int(size), "An amount")
    expression = one_roll(size)
    if expression.label:
        raise Refusal(f"“{expression.label}” is not part of an amount. Give a number or dice, such as 1d6+2.")
    if expression.notation.isdecimal():
        return within(sign * int(expression.notation), "An amount")
    return "-" * (sign < 0) + expression.notation.replace(" ", "")


class _Reader:
    def __init__(self, state: State, actor: int | None) -> None:
        self._state, self._actor = state, actor
        self._cast = {each.id: each.name for each in state.cast()}
        self._rooms = {key: each.name for key, each in state.rooms.items()}

    def line(self, typed: str) -> c.Consequence:
        if len(typed) > MAX_LINE:
            raise Refusal(f"A consequence may have {MAX_LINE} characters. Put each on a line of its own.")
        line = _MINUS.sub("-", typed).rstrip(".")
        first = name_key(line).partition(" ")[0]
        try:
            if rule := self._own_rule(WorldRule, line):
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
                return self._roll_table(c.SELF, m[1])
            return self._on_sheet(line)
        except Refusal as refusal:
            raise Refusal(f"In “{typed}”: {refusal}") from None

    def _own_rule(self, kind: type[ConsequenceRule], words: str) -> str | None:
        for rule in ruleset_named(self._state.ruleset).own_consequences:
            if isinstance(rule, kind) and (said := rule.match(words)):
                rule.vet(said)
                return rule.name
        return None

    def _wait(self, line: str) -> c.PassTime | None:
        if m := re.fullmatch(
            r"time (?:passes|goes by)[:,]?(?: (?!in )(?:for )?(.+?))?(?: in (.+))?", line, re.I
        ):
            return c.PassTime(read_duration(m[1] or "1"), self._scene(m[2]))
        for form in _WAITS:
            if (m := form.fullmatch(line)) and (rounds := duration_in(m[1])) is not None:
                return c.PassTime(rounds, self._scene(m[2]))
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
            return c.StopTimer(self._timer_name(m[1]))
        if m := match(r"timer (.+?) ([-+] ?\S+)"):
            return c.ShiftTimer(self._timer_name(m[1]), read_amount(m[2]))
        if m := match(r"stage (.+) begins"):
            return c.CueStage(stage_named(self._state, m[1]).name)
        if not any(self._subjects(line)) and (m := match(r"scene ([^-+=]+?) ?(= ?.+|[-+].+)")):
            amount = read_amount(m[2].removeprefix("="))
            return c.ChangeSceneValue(figure_name(m[1], "value"), amount, sets=m[2].startswith("="))
        if m := match(r"noise ([0-9]{1,9})(?: in (.+))?"):
            return c.MakeNoise(int(m[1]), self._room(m[2]) if m[2] else None)
        if m := match(r"(lock|unlock) (?:door )?(.+ to .+)"):
            return c.Lock(self._door(m[2]), m[1].lower() == "lock")
        if m := match(r"(reveal|hide) (.+)"):
            return self._reveal(m[2], m[1].lower() == "reveal")
        if not any(self._subjects(line)) and not match(r"(is|gains|loses|gives|moves|trait|stat|max) .*"):
            raise Refusal(_usage(line))
        return None

    def _timer(self, name: str, length: str, flags: str, scene: str | None, then: str | None) -> c.StartTimer:
        fired = tuple(self.line(each.strip()) for each in then.split(" & ")) if then else ()
        if any(isinstance(each, c.StartTimer) and each.then for each in fired):
            raise Refusal("A timer that another one starts cannot have a “then” of its own.")
        flags = flags.lower()
        return c.StartTimer(
            tidy_name(name, "timer's name"),
            read_amount(length),
            hidden="hidden" in flags,
            repeats="repeating" in flags,
            counts="turns" if "turn" in flags else "rounds",
            scene=self._scene(scene),
            then=fired,
        )

    def _timer_name(self, typed: str) -> str:
        """A timer that is not running yet may be by the time that this happens, so any name is taken."""
        names = {each.name: each.name for each in self._state.timers.values()}
        found = matching(typed, names)
        return found[0] if len(found) == 1 else tidy_name(typed, "timer's name")

    def _reveal(self, what: str, shown: bool) -> c.Consequence:
        if m := re.fullmatch(r"timer (.+)", what, re.I):
            return c.RevealTimer(self._timer_name(m[1]), shown)
        if m := re.fullmatch(r"door (.+? to .+?)(?: (?:for|from) (.+))?", what, re.I):
            return c.RevealDoor(self._who(m[2] or c.PARTY), self._door(m[1]), shown)
        if m := re.fullmatch(r"room (.+)", what, re.I):
            split = re.fullmatch(r"(.+) (?:to|for|from) (.+)", m[1], re.I)
            room, who = (m[1], c.PARTY) if not split or self._rooms_called(m[1]) else split.groups()
            return c.RevealRoom(self._who(who), self._room(room), shown)
        return c.RevealCharacter(self._who(what), shown)

    def _named(self, typed: str, names: Mapping[int, str], what: str) -> int:
        if re.fullmatch(r"#[0-9]{1,9}", typed):
            return int(typed[1:])
        if not matching(typed, names):
            typed = re.sub(r"^the ", "", typed, flags=re.I)
        return pick(typed, names, what)

    def _rooms_called(self, typed: str) -> list[int]:
        return matching_either(typed, self._rooms, self._state.true_names())

    def _room(self, typed: str) -> int:
        found = self._rooms_called(typed)
        return (
            found[0]
            if len(found) == 1
            else self._named(typed, self._rooms | self._state.true_names(), "room")
        )

    def _who(self, typed: str) -> c.Who:
        return _PRONOUNS.get(name_key(typed)) or self._named(typed, self._cast, "character")

    def _scene(self, typed: str | None) -> int | None:
        return (
            self._named(typed, {each.id: each.name for each in self._state.all_scenes()}, "scene")
            if typed
            else None
        )

    def _door(self, typed: str) -> tuple[int, int]:
        splits = [(typed[: m.start()], typed[m.end() :]) for m in re.finditer(" to ", typed, re.I)]
        first, second = next((each for each in splits if all(map(self._rooms_called, each))), splits[0])
        pair = self._room(first), self._room(second)
        door_of(self._state, pair)
        return pair

    def _subjects(self, line: str) -> Iterator[tuple[str, str]]:
        """Each way to take a name off the front of the line, the longest first."""
        words = line.split(" ")
        for end in range(min(len(words) - 1, 12), 0, -1):
            name = re.sub(r"(['’]s|:)$", "", " ".join(words[:end]))
            if name_key(name) in _PRONOUNS or re.fullmatch(r"#[0-9]+", name) or matching(name, self._cast):
                yield name, " ".join(words[end:])

    def _on_sheet(self, line: str) -> c.Consequence:
        refusals = []
        subjects = list(self._subjects(line))
        for name, rest in [*subjects, *([(c.SELF, line)] if self._actor is not None else [])]:
            try:
                if found := self._predicate(self._who(name), rest):
                    return found
            except Refusal as refusal:
                refusals.append(refusal)
        words = line.split(" ")
        hint = "" if subjects else did_you_mean(words[0], self._cast.values())
        if refusals and (subjects or not hint or len(words) < 3):
            raise refusals[0]
        raise Refusal(_usage(line) if subjects else f"There is no character “{words[0]}”.{hint}")

    def _predicate(self, who: c.Who, rest: str) -> c.Consequence | None:
        if rule := self._own_rule(SheetRule, rest):
            return c.OwnOnSheet(who, rule, rest)
        forms: tuple[tuple[str, Callable[[re.Match[str]], c.Consequence]], ...] = (
            (r"(?:is|are) (?:not|no longer) (.+)", lambda m: c.RemoveCondition(who, name_key(m[1]))),
            (
                r"(?:is|are) (.+?)(?: for (\S+)(?: (?:rounds?|turns?))?)?(?: \(([^()]*)\))?",
                lambda m: _condition(who, m),
            ),
            (r"(?:moves?|goes|go) to (.+)", lambda m: c.MoveTo(who, self._room(m[1]))),
            (r"rolls? (?:on )?([^-+=].*)", lambda m: self._roll_table(who, m[1])),
            (r"loses? trait (.+)", lambda m: c.RemoveTrait(who, tidy_name(m[1], "trait"))),
            (r"(?:gains? )?trait (.+)", lambda m: _trait(who, m[1])),
            (r"gives? (?:([0-9]{1,9}) )?(.+) to (.+)", lambda m: self._hand_over(who, m)),
            (rf"(gains?|gets?|loses?) (?:({_COUNT}) )?(.+)", lambda m: self._gain(who, m)),
            (
                r"(?:(max|maximum|stat) )?([^-+=]+?) ?(= ?.*|[-+].+)",
                lambda m: self._figure(who, m[1], m[2], m[3]),
            ),
        )
        return next((read(m) for form, read in forms if (m := re.fullmatch(form, rest, re.I))), None)

    def _roll_table(self, who: c.Who, text: str) -> c.RollTable:
        typed, modifier = split_modifier(text)
        if not matching(typed, {key: key for key in self._state.own.tables}):
            typed = re.sub(r"^the | table$", "", typed, flags=re.I)
        return c.RollTable(who, table_named(self._state, typed).name, within(modifier, "A modifier"))

    def _is_money(self, typed: str) -> bool:
        return name_key(typed) in ("money", name_key(ruleset_named(self._state.ruleset).money_label))

    def _hand_over(self, who: c.Who, m: re.Match[str]) -> c.HandOver:
        item = None if self._is_money(m[2]) else tidy_name(m[2], "item's name")
        return c.HandOver(who, self._named(m[3], self._cast, "character"), item, int(m[1] or 1))

    def _gain(self, who: c.Who, m: re.Match[str]) -> c.Consequence:
        amount = read_amount("-" * m[1].lower().startswith("lose") + (m[2] or "1"))
        if self._is_money(m[3]):
            return c.ChangeMoney(who, amount)
        if figure_key(m[3]) in self._figures(who)[0]:
            return c.ChangeMeter(who, figure_key(m[3]), amount)
        return c.ChangeItems(who, tidy_name(m[3], "item's name"), amount)

    def _sheets(self, who: c.Who) -> list[Character]:
        key = self._actor if who == c.SELF else who
        return [self._state.characters[key]] if isinstance(key, int) and key in self._cast else []

    def _figures(self, who: c.Who) -> tuple[set[str], set[str]]:
        """The meters and the stats that the line could mean."""
        state, ruleset = self._state, ruleset_named(self._state.ruleset)
        if sheets := self._sheets(who):
            return set(sheets[0].meters), set(sheets[0].stats)
        blank = Character(0, "", stats=dict(ruleset.base_stats))
        meters = {
            *state.screen.meter_rules.get(EVERY_SHEET, ()),
            *(each.name for each in ruleset.meters(state, blank)),
        }
        stats = {*state.screen.stats, *blank.stats}
        return meters.union(*(each.meters for each in state.cast())), stats.union(
            *(each.stats for each in state.cast())
        )

    def _figure(self, who: c.Who, kind: str | None, typed: str, change: str) -> c.Consequence:
        name, kind, sets = figure_key(typed), (kind or "").lower(), change.startswith("=")
        details = [
            each.name for each in ruleset_named(self._state.ruleset).sheet_fields if each.kind == "text"
        ]
        meters, stats = self._figures(who)
        details += {name for each in self._state.cast() for name in each.details} - meters - stats
        if name in details and sets and not kind:
            return c.SetDetail(who, name, change[1:].strip())
        if kind and f"{kind}_{name}" in meters | stats:
            name, kind = f"{kind}_{name}", ""
        if kind != "stat" and name not in (meters if kind else meters | stats | {"money"}):
            known = meters if kind else meters | stats
            raise Refusal(f"There is no meter or stat “{typed}” there.{did_you_mean(name, sorted(known))}")
        amount = read_amount(change.removeprefix("="))
        if kind == "stat" or (name in stats and name not in meters):
            return (c.SetStat if sets else c.ChangeStat)(who, figure_name(name, "stat"), amount)
        if kind and not sets:
            raise Refusal(f"A maximum is set, as in “max {name} = 12”.")
        if name in meters:
            return (c.SetMaximum if kind else c.SetMeter if sets else c.ChangeMeter)(who, name, amount)
        if sets:
            raise Refusal("Money is gained or lost, as in “gains 5 money”.")
        return c.ChangeMoney(who, amount)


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


def _condition(who: c.Who, m: re.Match[str]) -> c.ApplyCondition:
    (typed, modifier), stops = split_modifier(m[1]), False
    for effect in (name_key(each) for each in (m[3] or "").split(",") if each.strip()):
        if re.fullmatch(r"[-+]?[0-9]{1,9}", effect):
            modifier = int(effect)
        elif effect in ("cannot act", "can't act"):
            stops = True
        else:
            raise Refusal("In brackets, a condition takes a modifier such as +1, or “cannot act”.")
    name = name_key(tidy_name(typed, "condition"))
    return c.ApplyCondition(who, name, read_amount(m[2]) if m[2] else None, modifier, stops)


def _trait(who: c.Who, text: str) -> c.AddTrait:
    trait = read_trait(text)
    return c.AddTrait(who, tidy_name(trait.name, "trait"), trait.modifier, trait.always)


def _usage(line: str) -> str:
    examples = {
        "timer": "“timer Bomb starts 3”, “timer Bomb +1” or “timer Bomb stops”",
        "time": "“time passes 3” or “two hours go by”",
        "scene": "“scene guards = 1d4” or “scene guards -1”",
        "stage": "“stage Ambush begins”",
        "noise": "“noise 2 in Hall”",
        "lock": "“lock Yard to Hall”",
        "unlock": "“unlock Yard to Hall”",
    }
    usual = "“Ash health -2”, “Ash is stunned for 2” or “Ash gains 2 Rope”"
    return (
        f"That is not a consequence. Write one like {examples.get(name_key(line).partition(' ')[0], usual)}."
    )
