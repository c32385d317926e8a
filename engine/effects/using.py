"""Using an entry: whether it can be, its cost, its roll and what follows."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from engine.effects import costs, rolls
from engine.effects.attempts import FOILED, is_foiled
from engine.effects.closing_in import close_on
from engine.effects.passives import Passives, aware
from engine.effects.play import Play
from engine.effects.rules import rules_of
from engine.effects.running import run
from engine.effects.situation import Situation
from engine.effects.terms_in_words import term_in_words
from engine.effects.triggers import fire, fire_for
from engine.effects.usage import USES, is_told_by_kind, only_leads_to_others, usage_in
from engine.events.own_rules import BandReached
from engine.events.ruling import Usage
from engine.names import name_key
from engine.refusal import Refusal
from engine.world.audience import shared
from engine.world.character import Character
from engine.world.entry import Entry, Result, Use
from engine.world.limits import MAX_STEPS
from engine.world.state import State

# Among a play's numbers: how many of its blows have been shared out.
BLOWS = "blows"
# Among a turn's tallies: how much worse its target has made a roll.
WORSENED = "worsened"


def tags_of(entry: Entry, ways: Sequence[str] = ()) -> set[str]:
    """What an “if” may ask of a use: the entry's tags, its name, and the ways in which it is done."""
    usual = (each[0] for each in (entry.use.ways if entry.use else ()))
    return {*entry.tags, name_key(entry.called), *(f"way {each}" for each in ways or usual)}


def level_numbers(use: Use, level: int) -> dict[str, int]:
    return {"power": level, "above": level - use.levels[0]} if use.levels else {}


def usable_levels(state: State, entry: Entry, user: Character) -> Iterator[int]:
    """The levels that the user can pay for, the lowest first."""
    use = entry.use or Use()
    for level in range(use.levels[0], use.levels[1] + 1) if use.levels else ():
        with suppress(Refusal):
            costs.require_means(
                state, entry, Situation(user, numbers={"amount": 0, **level_numbers(use, level)})
            )
            yield level


def usual_level(state: State, entry: Entry, user: Character) -> int:
    """The level of a use that names none: the lowest that can be paid for."""
    levels = entry.use and entry.use.levels
    return next(usable_levels(state, entry, user), levels[0]) if levels else 0


def barred_by(state: State, situation: Situation) -> Entry | None:
    """The entry whose `cannot use` holds of this use, if any."""
    found = Passives(state, situation.user).for_the_core("cannot use", situation)
    return found[0][0].entry if found else None


def vet(state: State, entry: Entry, situation: Situation) -> None:
    use = entry.use or Use()
    if use.aim != "nobody" and situation.target is None:
        raise Refusal(f"{entry.called} needs a target. Say whom.")
    seen = aware(state, rules_of(state).seen(state, situation))
    if barred := barred_by(state, seen):
        raise Refusal(f"{seen.user.name} cannot use {entry.called} just now ({barred.called}).")
    costs.require_means(state, entry, seen)
    # What reads a sheet that the player has only in outline is judged when it runs.
    is_unseen = seen.target is not None and seen.target.health is not None
    for term in use.only_if:
        if not (is_unseen and "target" in term) and not seen.holds([term]):
            raise Refusal(f"{seen.user.name} can use {entry.called} only {term_in_words(term, seen)}.")
    if not rules_of(state).is_own_roll(use.roll):
        for formula in use.roll, use.against:
            if not (is_unseen and "@target" in formula):
                seen.filled_in(state, formula)
    rules_of(state).vet(state, entry, situation)


def use_entry(play: Play, *, concludes: bool = True, is_part: bool = False) -> bool:
    """Pays, rolls and runs what follows. Against something of the target's, each target has its own roll.

    A free action or a reaction does not conclude, since it is not what the action stands or falls by.
    One that `is_part` of another's use is done once, whatever its `times`.
    """
    use, rules = play.entry.use or Use(), rules_of(play.turn.state)
    costs.pay(play, is_part=is_part)
    # A part that is free belongs to an attempt that has already been let through.
    is_an_attempt = not is_part or use.costs or play.entry.limit is not None
    if is_an_attempt and play.turn.verdict is None and is_foiled(play):
        _come_to_nothing(play, concludes and not is_part)
        return False
    run(play, use.first)
    times = 1 if is_part or use.times == 1 else min(play.rolled(use.times, "times"), MAX_STEPS)
    # One that only uses others leaves the outcome to them.
    concludes &= bool(use.roll) or not any(getattr(each, "verb", "") == USES for each in use.success)
    is_one_of_many = is_part or times > 1
    outcomes = [
        _attempt(each, use, concludes, is_one_of_many, is_part) for each in _attempts(play, use, times)
    ]
    rules.spent(play)
    if any(outcomes):
        fire_for(play, "on success")
    rules.used(play, any(outcomes))
    fire_for(play, "on use")
    return any(outcomes)


def _come_to_nothing(play: Play, concludes: bool) -> None:
    if concludes and play.user_id == play.turn.cause.actor:
        play.turn.conclude(play.user, False)
    else:
        play.turn.narrate(f"{play.user.name}'s {play.entry.called} comes to nothing.", play.user)
    rules_of(play.turn.state).spent(play)


def next_target(play: Play) -> Character | None:
    """Whom the next of several blows falls on: each target in turn, but not one that they have felled."""
    number = play.numbers.get(BLOWS, 0)
    play.numbers[BLOWS] = number + 1
    state, first = play.turn.state, number % max(len(play.target_ids), 1)
    for key in (*play.target_ids[first:], *play.target_ids[:first], play.fallback):
        if each := state.characters.get(key or 0):
            was_down = play.numbers.setdefault(f"down {key}", each.is_down)
            if not (each.is_out or each.retired) and (was_down or not each.is_down):
                return each
    return None


def _attempts(play: Play, use: Use, times: int) -> Iterator[Play]:
    if times > 1:
        for _ in range(times):
            target = next_target(play)
            if play.user.stopped_by or (play.target_ids and target is None):
                return
            if not close_on(play.turn, play.user, play.entry, target):
                continue
            yield replace(play.at(target) if target else play, tags=set(play.tags))
    elif "@target" in use.against and len(play.targets) > 1:
        yield from (replace(play.at(one), tags=set(play.tags)) for one in play.targets)
    else:
        yield play


def _attempt(play: Play, use: Use, concludes: bool, is_one_of_many: bool, is_part: bool) -> bool:
    turn, target = play.turn, play.target
    succeeded = rules_of(turn.state).roll(play, use)
    is_contested = target is not None and bool(use.roll and use.against)
    if target and is_contested and succeeded and turn.verdict is None:
        succeeded = _survives_the_answer(play, use, target)
    is_critical, band = rolls.CRITICAL in play.tags, _band(play, use, succeeded)
    if band:
        audience = shared(turn.audience, play.user.audience)
        turn.record(BandReached(play.entry.called, band.label, band.succeeds), audience)
    is_noted = is_told_by_kind(turn.state, play.entry, is_part=is_part)
    usage = usage_in(play, succeeded, is_part=is_part) if is_noted else None
    if concludes and play.user_id == turn.cause.actor:
        entry, at = (play.entry.called, target) if is_one_of_many else ("", None)
        critical = is_critical and bool(use.critical_on)
        turn.conclude(play.user, succeeded, entry=entry, target=at, critical=critical, usage=usage)
    elif usage:
        _narrate(play, use, succeeded, usage)
    if use.roll:
        fire_for(play, "on roll")
    if succeeded:
        run(play, (*use.success, *(use.critical if is_critical else ())))
    else:
        run(play, (*use.failure, *(use.fumble if rolls.FUMBLE in play.tags else ())))
    run(play, band.then if band else ())
    if target and is_contested:
        how = "hit" if succeeded else "miss"
        fire_for(play, f"on {how}")
        fire(turn, "on attacked", target, play.user, {*play.tags, how}, play.numbers)
    return succeeded


def _narrate(play: Play, use: Use, succeeded: bool, usage: Usage) -> None:
    """Tells of a use that is not the action's outcome, unless it is only a way of organising the rules."""
    name, entry = play.user.name, play.entry
    if use.roll and use.against:
        text = f"{entry.called}: {name} {'succeeds' if succeeded else 'fails'}."
    elif use.roll or use.costs or entry.limit is not None or usage.at or not usage.is_part:
        text = f"{name} uses {entry.called}."
    else:
        return
    if not only_leads_to_others(entry):
        play.turn.narrate(text, play.user, usage=usage)


def _band(play: Play, use: Use, succeeded: bool) -> Result | None:
    """With no roll, as under the GM's verdict, it is the best band that succeeds or the worst that fails."""
    if use.bands and "total" in play.numbers and play.turn.verdict is None:
        return use.band(play.numbers["total"])
    alike = [each for each in use.bands if each.succeeds == succeeded]
    return alike[-1 if succeeded else 0] if alike else None


def _survives_the_answer(play: Play, use: Use, target: Character) -> bool:
    turn, before = play.turn, len(play.turn.facts)
    if Passives(turn.state, turn.sheet(target)).waits_for("on threat"):
        turn.tallies.pop((FOILED, target.id), 0)
        turn.tallies.pop((WORSENED, target.id), 0)
        fire(turn, "on threat", target, play.user, play.tags, play.numbers)
        falls_short = rolls.worsen(play, use, turn.tallies.pop((WORSENED, target.id), 0))
        if turn.tallies.pop((FOILED, target.id), 0) or falls_short:
            play.tags.discard(rolls.CRITICAL)
            play.tags.add(FOILED)
            return False
    return len(turn.facts) == before or rolls.still_succeeds(play, use)


def as_used(state: State, entry: Entry, user: Character, target: Character | None) -> Situation:
    """How a use stands when nobody has chosen its level or its amount."""
    numbers = level_numbers(entry.use or Use(), usual_level(state, entry, user))
    return Situation(user, target, frozenset(tags_of(entry)), {"amount": 0, **numbers})
