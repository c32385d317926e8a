"""Sneaking, hiding, and looking for those who do."""

from engine.mechanics import sight
from engine.mechanics.sides import are_foes
from engine.refusal import Refusal
from engine.rulesets.forge import pools, rolling
from engine.rulesets.forge.asks import Ask, modifiers_in
from engine.rulesets.forge.checks import MODIFIERS, PURPOSE, RolledMove, purpose_of
from engine.rulesets.forge.exertion import HIDING, PACES, SNEAKING, is_slower_than_a_walk, pace_of
from engine.rulesets.forge.house_rules import CONCEALMENT
from engine.rulesets.forge.scales import PACE, STILL
from engine.rulesets.forge.scene import company
from engine.rulesets.forge.skills import listed
from engine.turn import Turn
from engine.world.character import Character
from engine.world.move import Move
from engine.world.state import State

_SKILLS = {SNEAKING: "stealth", HIDING: "hide"}
_ROLLED = "concealment"


def is_concealed(character: Character) -> bool:
    return character.hidden or character.has(SNEAKING) or character.has(HIDING)


def eludes(victim: Character, actor: Character) -> bool:
    return is_concealed(victim) and are_foes(actor, victim)


def require_found(actor: Character, victim: Character) -> None:
    if eludes(victim, actor):
        raise Refusal(f"{actor.name} does not know where {victim.name} is. Seek first.")


def give_away(turn: Turn, character: Character) -> None:
    for condition in _SKILLS:
        turn.lift(character, condition)
    turn.mark(character, _ROLLED, None)
    sight.step_out(turn, character)


def follow_pace(turn: Turn, character: Character) -> None:
    """Walking is already too fast for either, and nobody creeps while unconscious."""
    if character.has(SNEAKING) and pools.is_incapacitated(character):
        turn.lift(character, SNEAKING)
    if pace_of(character) in PACES and pace_of(character) != STILL:
        for condition in _SKILLS:
            turn.lift(character, condition)


class Sneak(RolledMove):
    name = "sneak"
    help = "Creep, slower than a walk. " + CONCEALMENT.mark(
        "Until a seeker beats your roll, foes can neither attack nor dodge you."
    )
    parameters = (MODIFIERS, PURPOSE)
    condition = SNEAKING

    def ask(self, state: State, actor: Character, move: Move) -> Ask:
        return modifiers_in(move).of(listed(_SKILLS[self.condition]))

    def vet(self, state: State, actor: Character, move: Move) -> None:
        super().vet(state, actor, move)
        if not is_slower_than_a_walk(state, actor, modifiers_in(move).word(PACE)):
            raise Refusal(
                f"{actor.name} is moving too fast for that. Slow down first, or say “{self.name} still”."
            )

    def perform(self, turn: Turn, actor: Character, move: Move) -> None:
        ask = self.ask(turn.state, actor, move)
        rolled = rolling.attempt(turn, actor, ask, purpose_of(ask))
        turn.conclude(actor, bool(rolled))
        for condition in _SKILLS:
            turn.lift(actor, condition)
        turn.mark(actor, _ROLLED, rolled or None)
        if rolled:
            turn.apply(actor, self.condition)


class Hide(Sneak):
    name = "hide"
    help = "Keep out of sight, without moving. A seeker's lower success only senses that someone is near."
    condition = HIDING


class Seek(RolledMove):
    name = "seek"
    help = "Look and listen for foes who sneak or hide here, with the better of Sight and Sound. " + (
        CONCEALMENT.mark("Whoever you find is found by all.")
    )
    aliases = ("search",)
    parameters = (MODIFIERS,)

    def ask(self, state: State, actor: Character, move: Move) -> Ask:
        senses = [modifiers_in(move).of(listed(each)) for each in ("sight", "sound")]
        return max(senses, key=lambda each: rolling.reaction_target(state, actor, each))

    def perform(self, turn: Turn, actor: Character, move: Move) -> None:
        ask = self.ask(turn.state, actor, move)
        rolled = rolling.attempt(turn, actor, ask, purpose_of(ask))
        turn.conclude(actor, bool(rolled))
        for other in company(turn.state, actor) if rolled else ():
            kind = next((each for each in _SKILLS if other.has(each)), None)
            if kind is None or not are_foes(actor, other):
                continue
            if not rolling.margin(turn.state, _concealment(turn, other, kind), rolled):
                give_away(turn, other)
                turn.narrate(f"{actor.name} finds {other.name}.", actor, other)
            elif kind == HIDING:
                turn.narrate(f"{actor.name} senses that someone is near, but not where.", actor)


def _concealment(turn: Turn, character: Character, kind: str) -> int:
    """Someone whom the GM put in hiding rolls when first looked for."""
    if _ROLLED not in character.marks:
        ask = Ask(skill=listed(_SKILLS[kind]))
        turn.mark(character, _ROLLED, rolling.react(turn, character, ask, purpose_of(ask)))
    return int(turn.sheet(character).marks[_ROLLED])
