"""Reads a typed consequence that is about a character, such as “Ash health -2”."""

import re
from collections.abc import Callable

from engine import consequence as c
from engine.effects.verb import SheetPhrase
from engine.mechanics.amounts import read_amount
from engine.mechanics.tables import table_named
from engine.names import did_you_mean, figure_key, figure_name, matching, name_key, split_modifier, tidy_name
from engine.reading.consequences.mentions import Mentions
from engine.reading.consequences.usage import usage
from engine.refusal import Refusal
from engine.ruleset.lookup import ruleset_named
from engine.sheet import read_trait
from engine.world.character import Character
from engine.world.limits import within
from engine.world.screen import EVERY_SHEET
from engine.world.state import State

_COUNT = r"(?:[0-9(@]|d[0-9%])\S*"


class SheetReader:
    def __init__(self, state: State, actor: int | None, mentions: Mentions) -> None:
        self._state, self._actor, self._mentions = state, actor, mentions

    def line(self, line: str) -> c.Consequence:
        refusals = []
        subjects = list(self._mentions.subjects(line))
        for name, rest in [*subjects, *([(c.SELF, line)] if self._actor is not None else [])]:
            try:
                if found := self._predicate(self._mentions.who(name), rest):
                    return found
            except Refusal as refusal:
                refusals.append(refusal)
        words = line.split(" ")
        hint = "" if subjects else did_you_mean(words[0], self._mentions.cast.values())
        if refusals and (subjects or not hint or len(words) < 3):
            raise refusals[0]
        raise Refusal(usage(line) if subjects else f"There is no character “{words[0]}”.{hint}")

    def _predicate(self, who: c.Who, rest: str) -> c.Consequence | None:
        if rule := self._mentions.own_rule(SheetPhrase, rest):
            return c.OwnOnSheet(who, rule, rest)
        forms: tuple[tuple[str, Callable[[re.Match[str]], c.Consequence]], ...] = (
            (r"(?:is|are) (?:not|no longer) (.+)", lambda m: c.RemoveCondition(who, name_key(m[1]))),
            (
                r"(?:is|are) (.+?)(?: for (\S+)(?: (?:rounds?|turns?))?)?(?: \(([^()]*)\))?",
                lambda m: _condition(who, m),
            ),
            (r"(?:moves?|goes|go) to (.+)", lambda m: c.MoveTo(who, self._mentions.room(m[1]))),
            (r"rolls? (?:on )?([^-+=].*)", lambda m: self.roll_table(who, m[1])),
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

    def roll_table(self, who: c.Who, text: str) -> c.RollTable:
        typed, modifier = split_modifier(text)
        if not matching(typed, {key: key for key in self._state.own.tables}):
            typed = re.sub(r"^the | table$", "", typed, flags=re.I)
        return c.RollTable(who, table_named(self._state, typed).name, within(modifier, "A modifier"))

    def _is_money(self, typed: str) -> bool:
        return name_key(typed) in ("money", name_key(ruleset_named(self._state.ruleset).money_label))

    def _hand_over(self, who: c.Who, m: re.Match[str]) -> c.HandOver:
        item = None if self._is_money(m[2]) else tidy_name(m[2], "item's name")
        return c.HandOver(
            who, self._mentions.named(m[3], self._mentions.cast, "character"), item, int(m[1] or 1)
        )

    def _gain(self, who: c.Who, m: re.Match[str]) -> c.Consequence:
        amount = read_amount(("-" if m[1].lower().startswith("lose") else "") + (m[2] or "1"))
        if self._is_money(m[3]):
            return c.ChangeMoney(who, amount)
        if figure_key(m[3]) in self._figures(who)[0]:
            return c.ChangeMeter(who, figure_key(m[3]), amount)
        return c.ChangeItems(who, tidy_name(m[3], "item's name"), amount)

    def _sheets(self, who: c.Who) -> list[Character]:
        key = self._actor if who == c.SELF else who
        return [self._state.characters[key]] if isinstance(key, int) and key in self._mentions.cast else []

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
