"""The plain roll and the plain contest, and what every rolled move shares."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import ClassVar

from msgspec.structs import replace

from engine.moves.rule import MoveRule, Parameter
from engine.refusal import Refusal
from engine.rulesets.forge import asks, free_acts, reach, rolling, scene, treatments
from engine.rulesets.forge.asks import VOCABULARY, Ask, FreeActs, modifiers_in, target_in
from engine.rulesets.forge.house_rules import ROUNDING, SURROUNDINGS, TIES
from engine.rulesets.forge.scales import PACE, SCALES
from engine.rulesets.forge.skills import ATTRIBUTES, COMMON, POTLUCK, label, level, listed, skills_of
from engine.rulesets.forge.targets import FURTIVE, tags_of, target_for
from engine.turn import Turn
from engine.world.character import Character
from engine.world.move import Argument, Move
from engine.world.state import State

TARGET = Parameter("target", "phrase", "Skill or attribute", choices=VOCABULARY)
MODIFIERS = Parameter("modifiers", "phrase", "Modifiers, like “tricky” or “-10”", False, VOCABULARY)
MOVING = Parameter(PACE, "choice", "Moving, this round", False, tuple(SCALES[PACE]))
PURPOSE = Parameter("text", "text", "In order to", word="to", other_words=("for",))
RIVAL = Parameter("rival", "character", "Against", word="against", other_words=("vs", "versus"))
REACTION = Parameter("reaction", "phrase", "Their target, if not the same", False, VOCABULARY)


class RolledMove(MoveRule):
    """A move that is one d100 against a target."""

    rolls = True

    def ask(self, state: State, actor: Character, move: Move) -> Ask:
        raise NotImplementedError

    def vet(self, state: State, actor: Character, move: Move) -> None:
        rolling.vet(state, actor, self.ask(state, actor, move))

    def odds(self, state: State, actor: Character, move: Move) -> Fraction | None:
        return rolling.odds(state, target_for(state, actor, self.ask(state, actor, move)).number)

    def warnings(self, state: State, actor: Character, move: Move) -> Iterable[str]:
        if target_for(state, actor, self.ask(state, actor, move)).number <= 0:
            yield "The target is 0 or less, so this cannot succeed."
        yield from treatments.warnings(actor)

    def needs_gm(self, state: State, actor: Character, move: Move) -> bool:
        """Only the GM can say whether a player has a bonus, or is better placed than the scene says."""
        ask = modifiers_in(move)
        steps = [] if actor.is_npc else [each for each in ask.steps if each.kind != PACE]
        for kind in {each.kind for each in steps}:
            named = [each.amount for each in steps if each.kind == kind]
            if max(named) > 0 or sum(named) > sum(each.amount for each in scene.steps(state, actor, kind)):
                return True
        return bool(steps) and reach.feet_apart(state, actor, ask) < reach.feet_apart(state, actor, Ask())

    def reads(self, state: State, parameter: Parameter, text: str) -> bool:
        ask = asks.read_modifiers(text) if parameter is MODIFIERS else asks.read_target(state, text)
        if ask is None:
            return False
        return ask.free == FreeActs() if parameter is REACTION else free_acts.names_a_thing(state, ask.free)


class Roll(RolledMove):
    name = "roll"
    help = (
        "Roll d100 at or under a target: a skill, an attribute or a number. Higher is better. "
        + SURROUNDINGS.mark("Light does not touch Sound, Stealth or Hide.")
        + ROUNDING.mark(" Targets are exact unless the campaign rounds them.")
    )
    parameters: ClassVar[tuple[Parameter, ...]] = (TARGET, MODIFIERS, PURPOSE)

    def ask(self, state: State, actor: Character, move: Move) -> Ask:
        return target_in(state, move)

    def perform(self, turn: Turn, actor: Character, move: Move) -> None:
        ask = self.ask(turn.state, actor, move)
        turn.conclude(actor, bool(rolling.attempt(turn, actor, ask, purpose_of(ask), counts=False)))

    def needs_gm(self, state: State, actor: Character, move: Move) -> bool:
        return False

    def warnings(self, state: State, actor: Character, move: Move) -> Iterable[str]:
        yield from super().warnings(state, actor, move)
        skill = self.ask(state, actor, move).skill
        if skill and skill.is_power and skill.name != POTLUCK:
            yield "A plain roll starts no power. That takes the move “use”."

    def offered(self, state: State, actor: Character, parameter: Parameter) -> Sequence[Argument] | None:
        """The icon's own skills, best first, then the Broad ones that it lacks, then the attributes."""
        if parameter is not TARGET:
            return None
        own = sorted(skills_of(actor), key=lambda each: -each.total(actor))
        names = [each.name for each in (*own, *map(listed, COMMON)) if not each.is_power]
        return [label(each) for each in dict.fromkeys([*names, *ATTRIBUTES])]


class Contest(Roll):
    name = "contest"
    help = TIES.mark("Both roll, and no fight starts. You win with a success higher than any of theirs.")
    parameters = (TARGET, RIVAL, REACTION, MODIFIERS, PURPOSE)

    def vet(self, state: State, actor: Character, move: Move) -> None:
        super().vet(state, actor, move)
        if move.number(RIVAL.name) == actor.id:
            raise Refusal(f"{actor.name} needs someone else to contest with.")
        if self._reaction(state, move).potluck:
            raise Refusal("Potluck is an action, so nobody reacts with it.")

    def perform(self, turn: Turn, actor: Character, move: Move) -> None:
        ask, answer = self.ask(turn.state, actor, move), self._reaction(turn.state, move)
        rival = turn.state.characters[move.number(RIVAL.name)]
        rolled = rolling.attempt(turn, actor, ask, purpose_of(ask))
        reacts = rolled and turn.verdict is None
        reaction = rolling.react(turn, rival, answer, purpose_of(answer)) if reacts else 0
        won_by = rolling.margin(turn.state, rolled, reaction, seeks=_seeks(ask, answer))
        turn.conclude(actor, bool(won_by))
        rolling.tell_tie(turn, rolled, reaction, actor, rival)
        if won_by:
            how = f"blunts it, and {actor.name} wins" if reaction else f"takes it all: {actor.name} wins"
            turn.narrate(f"{rival.name} {how} by {won_by}.", actor, rival)
        elif rolled:
            turn.narrate(f"{rival.name} holds {actor.name} off.", actor, rival)

    def odds(self, state: State, actor: Character, move: Move) -> Fraction:
        rival = state.characters[move.number(RIVAL.name)]
        ask, answer = self.ask(state, actor, move), self._reaction(state, move)
        mine, theirs = target_for(state, actor, ask).number, rolling.reaction_target(state, rival, answer)
        return rolling.odds(state, mine, theirs, seeks=_seeks(ask, answer))

    def _reaction(self, state: State, move: Move) -> Ask:
        """Unless it is given: Perception against Subterfuge and Deception, or else the same as the actor."""
        rival = state.characters[move.number(RIVAL.name)]
        if REACTION.name in move.arguments:
            given = target_in(state, move, REACTION.name)
            # Nobody answers with a power that they lack.
            lacks = given.skill and given.skill.is_power and not level(rival, given.skill.name)
            return replace(rolling.mental_defence(rival), steps=given.steps) if lacks else given
        ask = target_in(state, move)
        if ask.skill and ask.skill.is_power:
            return rolling.mental_defence(rival)
        if ask.skill and ask.skill.broad in ("subterfuge", "deception"):
            return Ask(skill=listed("sight" if ask.skill.broad == "subterfuge" else "perception"))
        return Ask(ask.number, ask.attributes, ask.skill)


def _seeks(ask: Ask, answer: Ask) -> bool:
    return bool(tags_of(answer) & FURTIVE) and not tags_of(ask) & FURTIVE


def purpose_of(ask: Ask) -> str:
    return label(ask.skill.name) if ask.skill else " + ".join(map(label, ask.attributes)) or "roll"
