"""What an entry may do to those that it is used on: harm, heal, bewitch, test and move them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from engine.effects.play import Play
from engine.effects.rules import Verb
from engine.effects.running import call_off, run
from engine.effects.situation import Situation
from engine.mechanics.sides import are_foes
from engine.rulesets.icrpg import checks, dying, effort, harm, lasting, movement, ranges
from engine.rulesets.icrpg.edges import MAKER, Edges, maker_of
from engine.rulesets.icrpg.holdings import mark_of
from engine.rulesets.icrpg.innovations import armor
from engine.rulesets.icrpg.terms import (
    BLOWN_TO_BITS,
    DEAD,
    DEFENSE,
    DYING,
    HARMS,
    HP,
    ON_EFFORT,
    STABLE,
    STATS,
    ULTIMATE,
)
from engine.world.character import Character
from engine.world.entry import Effect, Special

Whom = Sequence[Character]
OVERCOME = "overcome"
_EFFORT = (*effort.CATEGORIES, ULTIMATE)


def _from_maker(play: Play) -> Play:
    """What a condition does in later rounds is still its maker's doing."""
    return replace(play, user_id=play.numbers.get(MAKER, play.user_id))


def _effort(play: Play, effect: Special) -> int:
    base = effect.amount if effect.amount is not None else effort.category_in(effect.words) or "magic"
    return effort.roll(play, base, ultimate=ULTIMATE in effect.words)


def _take(play: Play, whom: Whom, effect: Special) -> None:
    blow = replace(_from_maker(play), tags=play.tags.union(set(effect.words) & set(HARMS)))
    amount = _effort(blow, effect)
    # A boost is for one roll, though a spell may go on to roll effort again.
    play.tags.discard(ON_EFFORT)
    for each in whom:
        if not (
            "avoidable" in effect.words
            and checks.save(play.turn, each, DEFENSE, f"avoiding {play.entry.name}")
        ):
            harm.deal(blow, each, amount)


def _heal(play: Play, whom: Whom, effect: Special) -> None:
    if hurt := [each for each in whom if not each.meter(HP).is_full]:
        play = replace(_from_maker(play), tags=play.tags | {"healing"})
        amount = None if "fully" in effect.words else _effort(play, effect)
        for each in hurt:
            harm.heal(play.turn, each, amount or each.meter(HP).maximum - each.meter(HP).value)


def _affect(play: Play, whom: Whom, effect: Special) -> None:
    name = " ".join(word for word in effect.words if word not in _EFFORT) or play.entry.name.lower()
    strength = _effort(play, effect) if effort.category_in(effect.words) else play.rolled(effect.amount or 0)
    rounds = None if effect.rounds is None else max(play.rolled(effect.rounds, "rounds"), 1)
    for each in map(play.turn.sheet, whom):
        if not (_shrugs_off(play, each) or each.is_out):
            lasting.affect(play.turn, play.user, each, name, rounds, strength)


def _shrugs_off(play: Play, victim: Character) -> bool:
    incoming = Situation(victim, play.user, frozenset(play.tags))
    immune = are_foes(play.user, victim) and bool(Edges(play.turn.state, victim).find("immune", incoming))
    if immune:
        play.turn.narrate(f"{victim.name} is immune to {play.entry.name}.", victim)
    return immune


def _end(play: Play, whom: Whom, effect: Special) -> None:
    for each in whom:
        play.turn.lift(each, play.entry.name)


def _cleanse(play: Play, whom: Whom, effect: Special) -> None:
    """All but 0 HP, what friends have cast, and what the GM gave as a bonus."""
    state = play.turn.state
    for each in whom:
        for name, condition in each.conditions.items():
            maker = state.characters.get(maker_of(each, name) or 0)
            welcome = (maker and not are_foes(maker, each)) or condition.modifier > 0
            if not (welcome or condition.final or name in (DYING, STABLE)):
                play.turn.lift(each, name)
        call_off(play.turn, each, partial(_is_ill, each))


def _is_ill(victim: Character, maker: Character, effect: Effect) -> bool:
    return are_foes(maker, victim) or (isinstance(effect, Special) and effect.verb == "takes")


def _stabilise(play: Play, whom: Whom, effect: Special) -> None:
    for each in whom:
        dying.stabilise(play.turn, each)


def _revive(play: Play, whom: Whom, effect: Special) -> None:
    for each in whom:
        if not each.has(BLOWN_TO_BITS):
            play.turn.lift(each, DEAD)


def _fell(play: Play, whom: Whom, effect: Special) -> None:
    for each in whom:
        harm.fell(play.turn, each)


def _strip(play: Play, whom: Whom, effect: Special) -> None:
    points = play.rolled(effect.amount or 0)
    for each in whom:
        armor.strip(play.turn, each, points)


def _overcome(play: Play, whom: Whom, effect: Special) -> None:
    amount, mark = _effort(play, effect), mark_of(OVERCOME, play.entry)
    for each in whom:
        total = int(each.marks.get(mark, 0)) + amount
        done = total >= each.meter(HP).value
        play.turn.mark(each, mark, None if done else total)
        play.turn.narrate(f"{play.entry.name}: {total} of {each.name}'s {each.meter(HP).value} HP.", each)
        if done:
            run(play.at(each), effect.then)


def _test(play: Play, whom: Whom, effect: Special) -> None:
    """What follows a "checks" takes a success, and what follows a "resists" a failure."""
    against = None if effect.amount is None else play.rolled(effect.amount)
    for each in whom:
        stat = next(iter(effect.words), DEFENSE)
        if checks.save(play.turn, each, stat, play.entry.name, against) == (effect.verb == "checks"):
            run(play if each.id == play.user_id else play.at(each), effect.then)


def _outdo(play: Play, whom: Whom, effect: Special) -> None:
    stat = next(iter(effect.words), "str")
    total = checks.total_of(play.turn, play.user, stat, play.entry.name)
    beaten = [each for each in whom if total > checks.total_of(play.turn, each, stat, "resisting")]
    play.numbers["won"] = len(beaten)
    for each in beaten:
        run(play.at(each), effect.then)


def _shove(play: Play, whom: Whom, effect: Special) -> None:
    steps = play.rolled(effect.amount or 1) * (1 if effect.verb == "pulled" else -1)
    for each in whom:
        if not _shrugs_off(play, each):
            movement.put(play.turn, each, movement.towards(each, play.user, steps))


def _trade_places(play: Play, whom: Whom, effect: Special) -> None:
    here = ranges.place(play.user)
    movement.put(play.turn, play.user, ranges.place(whom[0]))
    movement.put(play.turn, whom[0], here)


VERBS: Mapping[str, Verb] = {
    "takes": Verb(
        "Damage: an amount or an effort category. If “avoidable”, a DEFENSE roll escapes it.",
        _take,
        (*_EFFORT, *HARMS, "avoidable"),
    ),
    "heals": Verb("Healing: an amount, an effort category or “fully”.", _heal, (*_EFFORT, "fully")),
    "affected": Verb(
        "A condition of the entry's name, or of the name that follows. An amount is its @stored.",
        _affect,
        None,
    ),
    "ends": Verb("Lifts the condition of the entry's name.", _end),
    "cleansed": Verb("Lifts every ill effect, and any that is waiting on a timer.", _cleanse),
    "stabilised": Verb("Stops the dying timer.", _stabilise),
    "revived": Verb("Is no longer dead, unless blown to bits.", _revive),
    "felled": Verb("Drops to 0 HP.", _fell),
    "stripped": Verb("Loses so much DEFENSE.", _strip, needs_amount=True),
    OVERCOME: Verb("Counts effort, and does what follows once that equals the HP.", _overcome, _EFFORT),
    "checks": Verb("Rolls this stat, and what follows takes a success.", _test, (*STATS, DEFENSE)),
    "resists": Verb("Rolls this stat, and what follows takes a failure.", _test, (*STATS, DEFENSE)),
    "outdone": Verb(
        "An opposed roll of this stat. What follows is for each who loses.", _outdo, tuple(STATS)
    ),
    "pushed": Verb("Is moved so many bands from the user.", _shove),
    "pulled": Verb("Is moved so many bands towards the user.", _shove),
    "trades places": Verb("With the user.", _trade_places),
}
