"""How entries work in this game: rolled as checks against the TARGET, with the game's own primitives."""

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from engine.consequence import TARGET, USER, Amount, ChangeMeter, Consequence, Special
from engine.effects import triggers
from engine.effects.play import Play
from engine.effects.rules import EffectRules, Hazard
from engine.effects.situation import Situation
from engine.effects.standing import Standing
from engine.effects.using import use_entry
from engine.events.screen import PlanSet
from engine.mechanics.sides import are_foes
from engine.names import name_key
from engine.refusal import Refusal
from engine.rulesets.icrpg import (
    attacks,
    belongings,
    book_lists,
    checks,
    circumstances,
    effort,
    groups,
    harm,
    holdings,
    house_rules,
    in_force,
    lasting,
    movement,
    ranges,
    snares,
)
from engine.rulesets.icrpg.bearers import bearers
from engine.rulesets.icrpg.in_force import IcrpgPassives, maker_of
from engine.rulesets.icrpg.innovations import armor, clocks
from engine.rulesets.icrpg.passives import PASSIVES
from engine.rulesets.icrpg.target import scene_target
from engine.rulesets.icrpg.terms import BLOWN_TO_BITS, CONJURED, FIGHT, HP, MASTER, SPELL_RECHARGE, STATS
from engine.sheet import Reaction
from engine.squares import Square
from engine.turn import Turn
from engine.world.audience import GM_ONLY
from engine.world.character import Character
from engine.world.entry import Entry, Use
from engine.world.plan import Plan
from engine.world.state import State

CAST = "cast"
# The tag of an entry that works once a round, whether as the action or for free.
ONCE = "once a round"
# The tag of an entry whose summoned things do not fight.
INERT = "inert"
COUNTER = Reaction("counter", "Counter a foe's spell, if I can", ("always", "never"))
_STAT = "|".join(STATS)
_ROLL = re.compile(rf"(?:(easy|hard|opposed) )?((?:{_STAT})(?: or (?:{_STAT}))*)")


class IcrpgEffects(EffectRules):
    has_own_ranges = True
    """An entry's roll may be like `wis`, `hard int`, `int or wis` or `opposed cha`."""

    kinds = (*EffectRules.kinds, "life form", "reward", "effect")
    groups = groups.GROUPS
    passives = PASSIVES
    tags = circumstances.TAGS
    subjects = (USER, TARGET, "by", "using", "after")
    numbers = EffectRules.numbers | {"stored", "hearts", "die", "shots", "won", "targets"}

    @property
    def catalogue(self) -> Mapping[str, Entry]:
        return book_lists.catalogue()

    def held(self, state: State, character: Character) -> Sequence[Entry]:
        return holdings.held(state, character)

    def under(self, state: State, character: Character) -> Sequence[Entry]:
        return [
            each for each in super().under(state, character) if not in_force.sleeps(state, character, each)
        ]

    def holds_by_sheet(self, state: State, character: Character) -> bool:
        return not (character.conditions and in_force.may_sleep(super().under(state, character)))

    def aura_bearers(self, state: State, verb: str) -> Iterable[Character]:
        return bearers(state, verb, aura=True)

    def reaches(self, group: str, holder: Character, other: Character) -> bool:
        return not in_force.has_fallen(holder) and ranges.includes(group, holder, other)

    def as_seen_by(self, state: State, standing: Standing, situation: Situation) -> Situation:
        return in_force.as_seen_by(state, standing, situation)

    def triggered(self, play: Play, standing: Standing, after: Iterable[str]) -> bool:
        """It knows what it came after, and what was declared. At 0 HP, only conditions and counts work."""
        declared = {tag for tag in after if tag.startswith(("using ", "for "))}
        play.tags = holdings.tags_of(standing.entry) | declared | {f"after {tag}" for tag in after}
        play.numbers["stored"] = in_force.stored_in(standing)
        play.numbers[in_force.MAKER] = in_force.made_by(standing) or play.user_id
        if standing.lasting and standing.rule.verb == lasting.ON_TURN:
            condition = standing.holder.conditions[name_key(standing.entry.name)]
            return not condition.waiting
        only_counts = all(isinstance(each, Special) and each.verb == "keeps" for each in standing.rule.then)
        return standing.lasting or only_counts or not in_force.has_fallen(play.user)

    def life_meter(self, character: Character) -> str:
        return HP

    def seen(self, state: State, situation: Situation) -> Situation:
        return circumstances.seen(state, situation)

    def is_own_roll(self, roll: str) -> bool:
        return bool(_ROLL.fullmatch(roll))

    def vet(self, state: State, entry: Entry, situation: Situation) -> None:
        user, target = situation.user, situation.target
        if holdings.ANY_TARGET in entry.tags:
            attacks.vet_arms(state, entry, _seen_with(state, entry, situation))
            return
        if target and target.is_out and "revives" not in entry.tags:
            raise Refusal(f"{target.name} is beyond the help of {entry.name}.")
        if target and target.has(BLOWN_TO_BITS) and "revives" in entry.tags:
            raise Refusal(f"{target.name} was blown to bits, and left no body for {entry.name}.")
        if target and lasting.SINGLE in entry.tags and target.id in (user.id, maker_of(user, entry.name)):
            raise Refusal(f"{entry.name} cannot be on oneself, nor on both of a pair.")
        attacks.vet(state, entry, _seen_with(state, entry, situation))

    def pay(self, play: Play, price: Consequence) -> None:
        if isinstance(price, ChangeMeter) and price.name == HP:
            harm.pay(play.turn, play.user, -int(price.amount))
        else:
            super().pay(play, price)

    def roll(self, play: Play, use: Use) -> bool:
        play.tags |= holdings.use_tags(play.entry) | set([checks.ACTION] if play.entry.kind == "move" else [])
        if ONCE in play.tags and not triggers.first_this_round(
            play.turn, play.user, f"used {play.entry.name}"
        ):
            raise Refusal(f"{play.entry.name} works only once a round.")
        if holdings.ANY_TARGET not in play.tags and not movement.close_in(play):
            return False
        groups.fix_spot(play)
        if play.entry.kind == "spell":
            play.turn.noted.add((CAST, play.user_id))
            lasting.end_made_by(play.turn, play.user, tag=lasting.FRAGILE)
        if foe := _countered_by(play, back=False):
            play.turn.narrate(f"{foe.name} counters {play.entry.name}.", foe)
            return False
        if not self._rolled(play, use):
            return False
        if play.target and (foe := _countered_by(play, back=True)):
            _turn_back(play, foe)
        groups.widen(play)
        return True

    def _rolled(self, play: Play, use: Use) -> bool:
        if not (own := _ROLL.fullmatch(use.roll)):
            if not use.roll:
                # A spell that is kept in a stone has just met the TARGET.
                play.numbers.update(margin=0, total=scene_target(play.turn.state, play.user.scene))
            return super().roll(play, use) if use.roll or checks.ACTION in play.tags else True
        stat, turn = _best(play.turn.state, play.user, own[2]), play.turn
        against = None
        if own[1] == "opposed" and play.target and turn.verdict is None:
            against = checks.total_of(turn, play.target, stat, "resisting") + 1
        play.tags |= {own[1] or stat}
        won = checks.check(play, stat, play.entry.name, against)
        if against is not None and play.target and play.numbers["total"] == against - 1 and not won:
            held = f"{play.target.name} holds out on a tie."
            turn.narrate(house_rules.OPPOSED.mark(held), play.target)
        return won

    def odds(self, state: State, entry: Entry, use: Use, situation: Situation) -> Fraction | None:
        if not (own := _ROLL.fullmatch(use.roll)):
            return super().odds(state, entry, use, situation)
        stat = _best(state, situation.user, own[2])
        seen = _seen_with(state, entry, replace(situation, tags=situation.tags | {stat, own[1] or stat}))
        if own[1] == "opposed" and seen.target:
            return checks.opposed_odds(state, stat, seen, seen.target)
        return checks.odds(state, stat, seen)

    def amount(self, play: Play, amount: Amount, purpose: str) -> int:
        if isinstance(amount, str) and effort.is_helped(play, purpose):
            return effort.other_dice(play, amount, purpose)
        return super().amount(play, amount, purpose)

    def timer_length(self, play: Play, rounds: Amount) -> Amount:
        return effort.timer_length(play, rounds)

    def harm(self, play: Play, victim: Character, meter: str, amount: int) -> None:
        if meter == HP:
            harm.deal(play, victim, amount)
        else:
            super().harm(play, victim, meter, amount)

    def wounded(self, turn: Turn, victim: Character, amount: int) -> None:
        armor.follow_damage(turn, victim, amount)
        lasting.end_made_by(turn, victim, tag=lasting.FRAGILE)

    def speed(self, state: State, character: Character) -> int:
        return movement.speed(state, character) * ranges.SQUARES_A_BAND

    def hazards(self, state: State, character: Character, squares: Sequence[Square]) -> Iterable[Hazard]:
        met = snares.along(state, character, squares)
        return [(steps, partial(snares.trip, snare=each, victim=character)) for steps, each in met]

    def walked(self, turn: Turn, character: Character, start: Square) -> None:
        movement.arrive(turn, character, ranges.place_of(start))

    def spawned(self, play: Play, npc: Character, beside: Character) -> None:
        play.numbers.setdefault(groups.SUMMONED, npc.id)
        movement.put(play.turn, npc, ranges.place(beside))
        if CONJURED in play.entry.tags:
            play.turn.mark(npc, CONJURED, play.user_id)
        belongings.unpack(play.turn, npc)
        if INERT not in play.entry.tags:
            play.turn.mark(npc, MASTER, play.user_id or None)
            play.turn.record(PlanSet(npc.id, Plan(FIGHT)), GM_ONLY)

    def spent(self, play: Play) -> None:
        holdings.spend_use(play.turn, play.user, play.entry)

    def used(self, play: Play, succeeded: bool) -> None:
        if succeeded and play.entry.kind == "spell" and play.turn.options[SPELL_RECHARGE.name] == "d4":
            clocks.rest(play)
        if holdings.HARMFUL in play.tags:
            attacks.give_away(play)
        clocks.follow_use(play)


def _seen_with(state: State, entry: Entry, situation: Situation) -> Situation:
    return circumstances.seen(state, replace(situation, tags=situation.tags | holdings.use_tags(entry)))


def _best(state: State, character: Character, stats: str) -> str:
    return max(stats.split(" or "), key=IcrpgPassives(state, character).stat)


def _turn_back(play: Play, bender: Character) -> None:
    """A spell that was meant for a foe strikes its caster, and any other goes to whoever bent it."""
    struck = play.user if play.target and are_foes(play.user, play.target) else bender
    play.target_ids = (struck.id,)
    groups.fix_spot(play)
    bent = f"{bender.name} bends {play.entry.name} onto {struck.name}."
    play.turn.narrate(house_rules.READING.mark(bent), bender, struck)


def _countered_by(play: Play, *, back: bool) -> Character | None:
    """The foe who stops this use, or with `back`, who turns it aside."""
    turn = play.turn
    able = in_force.may_have(turn.state, "counters") if "reaction" not in play.tags else ()
    for foe in circumstances.foes(turn.state, play.user) if able else ():
        if (
            foe.id not in able
            or foe.stopped_by
            or harm.choice(foe, COUNTER) == "never"
            or ranges.distance(foe, play.user) > ranges.FAR
        ):
            continue
        hostile = Situation(foe, play.user, frozenset({holdings.HARMFUL}))
        if IcrpgPassives(turn.state, foe).find("refuse", hostile):
            continue
        for passive in IcrpgPassives(turn.state, foe).find(
            "counters", Situation(foe, play.user, frozenset(play.tags))
        ):
            spent = holdings.is_empty(turn.sheet(foe), passive.entry) or foe.has(
                clocks.resting(passive.entry)
            )
            if spent or ("back" in passive.rule.words) != back:
                continue
            if use_entry(Play(turn, passive.entry, foe.id, (), {"reaction"}), concludes=False):
                return foe
    return None
