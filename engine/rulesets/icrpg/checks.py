"""The d20 roll: what it needs and adds, its odds, and rolling it."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from engine.dice import distribution
from engine.dice.outcome import Modifier
from engine.dice.single_roll import one_roll
from engine.effects import triggers
from engine.effects.play import Play
from engine.effects.situation import Situation
from engine.events.turn import Rolled, Target
from engine.rulesets.icrpg import coin, house_rules, mastery, target
from engine.rulesets.icrpg.in_force import IcrpgPassives
from engine.rulesets.icrpg.terms import DEFENSE
from engine.turn import Turn
from engine.world.character import Character
from engine.world.entry import Entry
from engine.world.state import State

# The tag of the roll that the action itself calls for, which the GM's verdict settles.
ACTION = "action"
_D20 = range(1, 21)


class Plan(Struct, frozen=True):
    """`extra` are dice that are added to the d20. `sure` names what makes it succeed with no roll."""

    target: Target
    modifiers: tuple[Modifier, ...]
    extra: tuple[str, ...]
    sure: str
    sure_on: int
    only_on: int
    enough: int | None
    critical_on: int

    def succeeds(self, natural: int, total: int) -> bool:
        met = self.target.is_met(total) or (self.enough is not None and total >= self.enough)
        return natural >= self.only_on and (met or natural >= self.sure_on)


def plan(state: State, stat: str, situation: Situation, against: int | None = None) -> Plan:
    """Of a situation that has been `seen`. `against` replaces the TARGET, and not even a 20 is sure of it."""
    passives = IcrpgPassives(state, situation.user)

    def rolling(name: str) -> tuple[str, int, Target]:
        """What makes one stat's rolls EASY or HARD does not touch the stat that stands in for it."""
        swapped = replace(situation, tags=situation.tags - {stat} | {name})
        return (
            name,
            passives.stat(name),
            target.needed(passives, swapped) if against is None else Target(against),
        )

    names = [stat] if stat == DEFENSE else passives.stand_ins(stat, situation)
    name, bonus, needed = max(map(rolling, names), key=lambda each: each[1] - each[2].number)
    boosts = passives.amounts("boost", situation)
    modifiers = [
        Modifier(name.upper(), bonus),
        Modifier(house_rules.SUNDERING.mark("sundered"), target.sunder_bonus(situation)),
        *(Modifier(each.entry.name, amount) for each, amount in boosts if isinstance(amount, int)),
    ]
    widened = min([20, *passives.numbers("critical", situation)])
    return Plan(
        needed,
        tuple(each for each in modifiers if each.amount),
        tuple(amount for _, amount in boosts if isinstance(amount, str)),
        next((each.entry.name for each in passives.find("sure", situation)), ""),
        min([20 if against is None else 21, *passives.numbers("sure on", situation)]),
        max([1, *passives.numbers("only on", situation)]),
        min(passives.numbers("enough", situation), default=None),
        21 if passives.find("no critical", situation) else widened,
    )


def odds(state: State, stat: str, situation: Situation, against: int | None = None) -> Fraction | None:
    planned, user, tags = plan(state, stat, situation, against), situation.user, situation.tags
    if planned.sure or "sure" in tags:
        return Fraction(1)
    adds = any(coin.is_pledged(user, tags, each) for each in (coin.ADD, coin.ADD_IF_MISSED))
    added = [*planned.extra, *(["1d12"] if adds else [])]
    extra = distribution(one_roll("+".join(added)), user.stats) if added else {0: Fraction(1)}
    if extra is None:
        return None
    bonus = sum(each.amount for each in (*planned.modifiers, *user.modifiers))
    faces = {more: sum(planned.succeeds(face, face + more + bonus) for face in _D20) for more in extra}
    chance = sum((extra[more] * count for more, count in faces.items()), Fraction(0)) / len(_D20)
    return 1 - (1 - chance) ** 2 if coin.is_pledged(user, tags, coin.REROLL) else chance


def check(play: Play, stat: str, purpose: str, against: int | None = None, helped: int = 0) -> bool:
    """It leaves the tag "critical", and the numbers "natural", "total" and "margin"."""
    turn, user = play.turn, play.user
    play.tags.add(stat)
    planned = plan(turn.state, stat, play.situation(), against)
    if helped:
        planned = replace(planned, modifiers=(*planned.modifiers, Modifier("shield wall", helped)))
    # A success with no roll has just met the number, but an attack then has no total for abilities to reward.
    play.numbers.update(margin=0, total=0 if "attack" in play.tags else planned.target.number)
    if ACTION in play.tags and turn.verdict is not None:
        return turn.verdict
    if planned.sure or "sure" in play.tags:
        why = f" ({planned.sure})" if planned.sure else ""
        turn.narrate(f"{user.name} needs no roll{why}.", user)
        return True
    natural, total = _roll(play, planned, purpose)
    succeeded = planned.succeeds(natural, total)
    if natural == planned.sure_on == 20 and not replace(planned, sure_on=21).succeeds(natural, total):
        luck = f"By sheer luck, {user.name} does what should be beyond them."
        turn.narrate(house_rules.NATURAL_20.mark(luck), user)
    mastery.note_natural(turn, user, natural)
    play.numbers.update(natural=natural, total=total, margin=max(total - planned.target.number, 0))
    if succeeded and natural >= planned.critical_on:
        play.tags.add("critical")
    triggers.fire_for(play, "on roll")
    return succeeded


def _roll(play: Play, planned: Plan, purpose: str) -> tuple[int, int]:
    turn, user = play.turn, play.user

    def is_met(rolled: Rolled) -> bool:
        return planned.succeeds(rolled.roll.dice[0].face, rolled.total)

    def throw(*more: str) -> tuple[int, int]:
        notation = "+".join(["1d20", *planned.extra, *more])
        modifiers = planned.modifiers + turn.modifiers(user)
        rolled = turn.test(user, notation, purpose, planned.target, modifiers, is_met)
        return (rolled.roll.dice[0].face, rolled.total) if rolled else (0, 0)

    natural, total = throw(*(["1d12"] if coin.spend(turn, user, play.tags, coin.ADD) else []))
    if planned.succeeds(natural, total):
        return natural, total
    if coin.spend(turn, user, play.tags, coin.REROLL):
        return throw()
    if coin.spend(turn, user, play.tags, coin.ADD_IF_MISSED):
        so_far = [Modifier("rolled", total)]
        added = turn.test(
            user,
            "1d12",
            "hero coin",
            planned.target,
            so_far,
            lambda d12: planned.succeeds(natural, d12.total),
        )
        total = added.total if added else total
    return natural, total


def save(
    turn: Turn, character: Character, stat: str, purpose: str, against: int | None = None, helped: int = 0
) -> bool:
    """A check that is not the character's action. `stat` may be DEFENSE."""
    return check(Play(turn, Entry(purpose), character.id), stat, purpose, against, helped)


def total_of(turn: Turn, character: Character, stat: str, purpose: str) -> int:
    """One side of an opposed roll, in which the higher total wins and the TARGET plays no part."""
    modifiers = (*_opposing(turn.state, turn.sheet(character), stat), *turn.modifiers(character))
    natural = turn.roll(character, "1d20", purpose, modifiers).total
    mastery.note_natural(turn, character, natural)
    return natural + sum(each.amount for each in modifiers)


def opposed_odds(state: State, stat: str, situation: Situation, resister: Character) -> Fraction | None:
    theirs = sum(each.amount for each in (*_opposing(state, resister, stat), *resister.modifiers))
    chances = [odds(state, stat, situation, face + theirs + 1) for face in _D20]
    return None if None in chances else sum(filter(None, chances), Fraction(0)) / len(_D20)


def _opposing(state: State, character: Character, stat: str) -> list[Modifier]:
    name, bonus = IcrpgPassives(state, character).best(stat, Situation(character, tags=frozenset({stat})))
    return [Modifier(name.upper(), bonus)] if bonus else []
