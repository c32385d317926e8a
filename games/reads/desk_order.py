"""The order of the desk's rows while there is no draft to give it."""

from collections.abc import Collection
from contextlib import suppress

from engine.moves.tactics import planned_moves
from engine.play.round import order_of_play
from engine.refusal import Refusal
from engine.turn.rulings import Rulings
from engine.world.audience import GM_ONLY
from engine.world.state import State
from games.reads.reader import Reader, whole_state_of
from games.store.drafts import current_seeds


def npcs_in_the_fight(state: State) -> list[int]:
    """Returns the NPCs that have a tactic and that some player sees. Each gets a row on the desk."""
    plans = state.screen.plans
    return [key for key, plan in plans.items() if plan.tactic and state.characters[key].audience != GM_ONLY]


def expected_order(reader: Reader) -> list[int]:
    """Returns the order of play as far as it is known without dice."""
    state = reader.state
    actors = [state.characters[key] for key in dict.fromkeys([*state.actions, *npcs_in_the_fight(state)])]
    actors.sort(key=lambda each: each.is_npc)
    expected = actors if state.own.initiative else reader.ruleset.expected_order(state, actors)
    return [each.id for each in expected]


def rolled_order(reader: Reader, rulings: Rulings, last_drafted: Collection[int]) -> list[int]:
    """Returns a closed turn's order of play on its real dice. Show it only to who may see the draft."""
    state, campaign = reader.state, reader.campaign

    def will_have_a_row(key: int) -> bool:
        action = state.actions.get(key)
        if not reader.viewer.is_gm:
            return action is not None and action != action.sealed()
        actor = state.characters[key]
        if action or key in rulings.rows or reader.ruleset.has_turn(state, actor):
            return True
        return key in last_drafted if last_drafted else not actor.is_out and bool(planned_moves(state, actor))

    seeds = current_seeds(campaign)
    # The worker meets the same refusal, and tells it on the desk.
    with suppress(Refusal):
        return list(filter(will_have_a_row, order_of_play(whole_state_of(campaign), seeds, rulings)))
    return expected_order(reader)
