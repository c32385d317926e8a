"""Resolves a closed turn as one batch: the actions in order, then upkeep."""

from engine import karma
from engine.audience import shared
from engine.events import Cause, Fact
from engine.events.turn import ActionTaken
from engine.rulesets import ruleset_named
from engine.state import State
from engine.turn import Dice, Turn


def resolve(state: State, source: Dice, poster: int | None) -> list[Fact]:
    """The turn's outcome. `poster` is None for a turn that publishes itself."""
    ruleset = ruleset_named(state.ruleset)
    turn = Turn(state, source)
    payers = []
    for action in state.actions.values():
        actor = turn.state.characters[action.character]
        turn.begin(Cause("action", actor.id), shared(action.audience, actor.audience))
        turn.record(ActionTaken(action), turn.audience)
        if action.passed:
            continue
        ruleset.free_text(turn, actor, action)
        if actor.member is not None:
            payers.append(actor.member)
    for fact in karma.settle(turn.state, payers, poster):
        turn.add(fact)
    return turn.facts
