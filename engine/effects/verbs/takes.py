"""Harm, of any kind that is named."""

from typing import ClassVar

from engine.consequence import Special
from engine.effects.play import Play
from engine.effects.rules import rules_of
from engine.effects.verb import Line, Verb, Whom
from engine.names import name_key
from engine.refusal import Refusal
from engine.turn.interrupts import ProposedHit

# The kind of harm that is given no other.
DAMAGE = "damage"


class Takes(Verb):
    name = "takes"
    examples = (("Ash takes 1d6 fire", "Harm to the life meter, less armour. The kind may be left out."),)
    words: ClassVar[tuple[str, ...] | None] = None
    needs_amount = True

    def read(self, line: Line) -> Special | None:
        effect = line.usual_form(self.name, self.words, self.needs_amount)
        if effect is None:
            return None
        if str(effect.amount).startswith("-"):
            raise Refusal("Write harm with no minus, as in “takes 3”.")
        things = {"money", *(name_key(item) for each in line.state.cast() for item in each.items)}
        if self.words is None and (thing := " ".join(effect.words)) in things:
            raise Refusal(f"“takes” is for harm. Write “gains {effect.amount} {thing}”.")
        return effect

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        rules, amount = rules_of(play.turn.state), play.rolled(effect.amount or 0, DAMAGE)
        kinds = frozenset({*play.entry.tags, *effect.words} or {DAMAGE})
        for each in whom:
            if (life := rules.life_meter(each)) is None:
                raise Refusal(f"{each.name} has no meter that harm comes off.")
            hit = ProposedHit(each.id if play.is_ruling else play.user_id, each.id, life, amount, kinds)
            play.numbers["dealt"] = play.turn.deal(hit) or 0
