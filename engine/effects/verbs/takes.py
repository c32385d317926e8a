"""Harm, of any kind that is named."""

import re
from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from engine.consequence import Amount, Special
from engine.effects import blow_dice
from engine.effects.passives import Passives
from engine.effects.play import Play
from engine.effects.rules import rules_of
from engine.effects.triggers import first_this_round
from engine.effects.verb import Joiner, Line, Verb, Whom
from engine.names import name_key
from engine.refusal import Refusal
from engine.turn.interrupts import ProposedHit
from engine.world.character import Character

# The kind of harm that is given no other.
DAMAGE = "damage"
# The tag of harm that a save has halved.
HALF = "half"

Part = tuple[int, frozenset[str]]


class Takes(Verb):
    name = "takes"
    examples: ClassVar[tuple[tuple[str, str], ...]] = (
        ("Ash takes 1d6 fire", "Harm to the life meter, less armour. The kind may be left out."),
        ("Ash takes 1d8 piercing plus 1d6 poison", "One blow of two kinds."),
    )
    words: ClassVar[tuple[str, ...] | None] = None
    needs_amount = True

    def read(self, line: Line) -> Special | None:
        first, *more = re.split(" plus ", line.what, flags=re.I) if self.words is None else [line.what]
        if (effect := self._part(replace(line, what=first))) is None:
            return None
        plus = (self._part(replace(line, what=f"{self.name} {each}", rest="")) for each in more)
        return replace(effect, then=tuple(filter(None, plus))) if more else effect

    def _part(self, line: Line) -> Special | None:
        effect = line.usual_form(self.name, self.words, self.needs_amount)
        if effect is None:
            return None
        if str(effect.amount).startswith("-"):
            raise Refusal("Write harm with no minus, as in “takes 3”.")
        things = {"money", *(name_key(item) for each in line.state.cast() for item in each.items)}
        if self.words is None and (thing := " ".join(effect.words)) in things:
            raise Refusal(f"“takes” is for harm. Write “gains {effect.amount} {thing}”.")
        return effect

    def write(self, effect: Special, joined: Joiner) -> tuple[str, str]:
        if len(self._parts(effect)) == 1:
            return super().write(effect, joined)
        parts = (" ".join([str(each.amount), *each.words]) for each in self._parts(effect))
        return f"{self.name} {' plus '.join(parts)}", ""

    def _parts(self, effect: Special) -> list[Special]:
        return [
            effect,
            *(each for each in effect.then if isinstance(each, Special) and each.verb == self.name),
        ]

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        rules = rules_of(play.turn.state)
        parts = [_thrown(play, each.amount or 0, each.words, DAMAGE) for each in self._parts(effect)]
        for each in whom:
            if (life := rules.life_meter(each)) is None:
                raise Refusal(f"{each.name} has no meter that harm comes off.")
            every = _by_kind([*parts, *_extras(play, each, effect.words)])
            (amount, kinds), *plus = [(n // 2 if HALF in play.tags else n, tags) for n, tags in every]
            attacker = each.id if play.is_ruling else play.user_id
            play.numbers["dealt"] = (
                play.turn.deal(ProposedHit(attacker, each.id, life, amount, kinds, tuple(plus))) or 0
            )


def _by_kind(parts: list[Part]) -> list[Part]:
    """Parts of one kind are added up, so that halving them rounds down only once."""
    totals: dict[frozenset[str], int] = {}
    for amount, kinds in parts:
        totals[kinds] = totals.get(kinds, 0) + amount
    return [(amount, kinds) for kinds, amount in totals.items()]


def _thrown(play: Play, amount: Amount, kinds: tuple[str, ...], purpose: str) -> Part:
    tags = frozenset({*play.entry.tags, *play.tags, *kinds} or {DAMAGE})
    if not play.is_ruling and (passives := Passives(play.turn.state, play.user)).waits_for("deals"):
        tags |= {
            word for each, _ in passives.for_the_core("deals", play.situation()) for word in each.rule.words
        }
    if not play.is_ruling and isinstance(amount, str):
        amount = blow_dice.as_swayed(play, amount, is_extra=purpose != DAMAGE)
    if play.shared_amounts is None:
        return play.rolled(amount, purpose), tags
    if (key := f"{amount} {kinds}") not in play.shared_amounts:
        play.shared_amounts[key] = play.rolled(amount, purpose)
    return play.shared_amounts[key], tags


def _extras(play: Play, victim: Character, kinds: tuple[str, ...]) -> Iterator[Part]:
    """What the user's passives add to a blow. One that names no kind is of the blow's own."""
    if play.is_ruling or victim.id == play.user_id:
        return
    situation = play.situation(victim)
    situation = replace(situation, tags=situation.tags | set(kinds))
    for each, amount in Passives(play.turn.state, play.user).for_the_core("extra", situation):
        words = tuple(word for word in each.rule.words if word != "once")
        turn_of = f"extra {each.entry.name} in the turn of {play.turn.cause.actor}"
        if words == each.rule.words or first_this_round(play.turn, play.user, turn_of):
            yield _thrown(play, amount, words or kinds, each.entry.called)
