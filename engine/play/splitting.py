"""Splits each fact that holds a hidden number into one for its audience and one for the GM.

The rules know nothing of this. They record whole facts, which are split on their way into the log.
"""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from engine.effects.harm import TEMPORARY
from engine.effects.holdings import entry_called
from engine.effects.passives import Passives
from engine.events import Event, Fact, sheet
from engine.events.campaign import CharacterAdded
from engine.events.hidden_numbers import HealthSeen, RollSeen, TargetNoted
from engine.events.history import DerivedNoted
from engine.events.ruling import Skipped
from engine.events.turn import ActionTaken, Rolled
from engine.events.world import CharacterShown
from engine.moves.own import as_told
from engine.world.audience import GM_ONLY
from engine.world.character import Character
from engine.world.hidden_numbers import (
    as_players_see,
    condition_as_told,
    has_hidden_numbers,
    health_of,
    hides_numbers,
)
from engine.world.state import State

# Of the events of a sheet, only these are told of an outline.
_IN_PLAIN_SIGHT = (sheet.ConditionSet, sheet.ConditionCounted, sheet.CharacterClaimed)
_TAKE_A_NUMBER_OFF = ("armour", "floor", "on struck")


def split_all(state: State, facts: Iterable[Fact]) -> list[Fact]:
    """Returns the facts as the log would hold them, given the state before them."""
    splitter, split = Splitter(), []
    for fact in facts:
        split += splitter.split(state, fact)
        state = fact.event.apply(state)
    return split


class Splitter:
    """Splits a run of facts, in order. Folding the parts gives the GM the same state as the whole would."""

    def __init__(self) -> None:
        # The total of the last run of open dice with nothing to beat, such as those of a blow's damage.
        self._thrown = 0
        self._is_throwing = False
        # Those whose temporary points have taken some harm.
        self._cushioned: set[int] = set()

    def split(self, state: State, fact: Fact) -> list[Fact]:
        """`state` is the whole state before the fact."""
        if fact.audience == GM_ONLY or not (hides_numbers(state) or _may_name_an_unseen_cause(fact.event)):
            return [fact]
        event = fact.event
        was_throwing, self._is_throwing = self._is_throwing, False
        match event:
            case Rolled(actor=int(actor)) if has_hidden_numbers(state, state.characters[actor]):
                return [*_of_an_npcs_roll(fact, event, actor), _for_the_gm(fact)]
            case Rolled(target=None):
                self._thrown, self._is_throwing = event.total + (self._thrown if was_throwing else 0), True
            case Rolled(target=target) if target and not _is_target_known(state, fact, event):
                noted = TargetNoted(target, "rule" if event.judged_by == "rule" else "target")
                told = replace(event, target=None, judged_by="hidden")
                return [replace(fact, event=told), _for_the_gm(fact, noted)]
            case ActionTaken(action) if action.move and _hides(state, action.character):
                return [replace(fact, event=ActionTaken(replace(action, move=as_told(action.move))))]
            case Skipped() if _may_tell_of_a_sheet(state, fact):
                return [replace(fact, event=Skipped("It comes to nothing.")), _for_the_gm(fact)]
            case CharacterAdded(whole) | CharacterShown(whole):
                if (seen := as_players_see(state, whole)) != whole:
                    return [replace(fact, event=type(event)(seen)), _for_the_gm(fact)]
            case _ if (key := getattr(event, "character", None)) in state.characters:
                return list(self._of_a_sheet(state, fact, state.characters[key]))
        return [fact]

    def _of_a_sheet(self, state: State, fact: Fact, old: Character) -> Iterator[Fact]:
        event = fact.event
        new = event.apply(state).characters[old.id]
        if isinstance(event, sheet.MeterChanged) and event.meter.name == TEMPORARY:
            self._cushioned.add(old.id)
        is_secret = has_hidden_numbers(state, old) and _is_about_numbers(event)
        told = event
        if isinstance(event, sheet.ConditionSet) and event.condition:
            told = replace(event, condition=condition_as_told(state, event.condition))
        # What players would have if they were told no more, and what they should have.
        had, seen = as_players_see(state, old), as_players_see(state, new)
        if not is_secret:
            had = told.apply(state.with_character(had)).characters[old.id]
        is_only_health = had.health is not None and replace(had, health=seen.health) == seen
        if is_secret:
            if is_only_health:
                yield from self._of_health(state, fact, old, new)
            yield _for_the_gm(fact)
        else:
            yield replace(fact, event=told)
            if is_only_health and had != seen:
                yield from self._of_health(state, fact, old, new)
        is_shown_anew = had != seen and not is_only_health
        if is_shown_anew:
            yield Fact(CharacterShown(seen), new.audience)
        if told != event or (is_shown_anew and seen != new):
            yield Fact(CharacterShown(new), GM_ONLY)

    def _of_health(self, state: State, fact: Fact, old: Character, new: Character) -> Iterator[Fact]:
        event, seen = fact.event, HealthSeen(old.id, health_of(new), health_of(old))
        if isinstance(event, sheet.MeterChanged) and event.amount < 0 and _is_life(old, event.meter.name):
            # Any other amount may be what it had left, as after “hp = 0”, or may tell of its armour.
            is_known = -event.amount in (self._thrown, self._thrown // 2, self._thrown * 2)
            is_known |= -event.amount != old.meter(event.meter.name).value and self._is_bare(state, fact, old)
            seen = replace(seen, struck=event.meter.name, dealt=-event.amount if is_known else 0)
        if seen.struck or seen.health != seen.was:
            yield Fact(seen, fact.audience, fact.cause and replace(fact.cause, spent_on=""))

    def _is_bare(self, state: State, fact: Fact, victim: Character) -> bool:
        """Whether it is a player's own blow, and nothing on the victim's sheet took a number off it."""
        cause, passives = fact.cause, Passives(state, victim)
        if cause is None or cause.actor is None or cause.override or _hides(state, cause.actor):
            return False
        return victim.id not in self._cushioned and not any(map(passives.waits_for, _TAKE_A_NUMBER_OFF))


def _may_name_an_unseen_cause(event: Event) -> bool:
    """Who caused a condition from out of sight is kept back even where no numbers are."""
    if isinstance(event, sheet.ConditionSet):
        return event.condition is not None and any(tie.is_unseen for tie in event.condition.ties)
    return isinstance(event, CharacterAdded | CharacterShown)


def _for_the_gm(fact: Fact, event: Event | None = None) -> Fact:
    return Fact(event or fact.event, GM_ONLY, fact.cause)


def _hides(state: State, key: int | None) -> bool:
    return key in state.characters and has_hidden_numbers(state, state.characters[key])


def _is_life(character: Character, meter: str) -> bool:
    return meter == next(iter(character.meters), None)


def _is_about_numbers(event: Event) -> bool:
    is_of_a_sheet = type(event).__module__ == sheet.__name__ or isinstance(event, DerivedNoted)
    return is_of_a_sheet and not isinstance(event, _IN_PLAIN_SIGHT)


def _of_an_npcs_roll(fact: Fact, rolled: Rolled, actor: int) -> Iterator[Fact]:
    """Its dice would give its bonus away, and the total of a roll that opposes another is a target."""
    if rolled.succeeded is not None:
        is_its_deed = fact.cause is not None and fact.cause.actor == actor and "against" not in rolled.purpose
        seen = RollSeen(actor, rolled.purpose, rolled.succeeded, rolled.total if is_its_deed else None)
        yield replace(fact, event=seen)


def _is_target_known(state: State, fact: Fact, rolled: Rolled) -> bool:
    """Whether the number is sure to be no NPC's: the roller's own entry fixes it, or the GM chose it."""
    if rolled.actor is None or rolled.purpose == "ruling":
        return True
    entry = entry_called(state, state.characters[rolled.actor], rolled.purpose)
    if entry and entry.use and entry.use.against:
        return not any(each in entry.use.against for each in ("@target", "@source"))
    return fact.cause is not None and fact.cause.kind == "gm" and "against" not in rolled.purpose


def _may_tell_of_a_sheet(state: State, fact: Fact) -> bool:
    """Why an NPC could not act may be its speed or its last spell. That it is stunned is plain to see."""
    cause = fact.cause
    if cause is None or cause.actor is None or cause.override or not _hides(state, cause.actor):
        return False
    return state.characters[cause.actor].stopped_by is None
