"""Using an entry: whether it can be, its cost, its roll and what follows."""

from dataclasses import replace

from engine import consequence as c
from engine.effects.play import Play
from engine.effects.rules import rules_of
from engine.effects.running import run
from engine.effects.situation import Situation
from engine.effects.triggers import fire_for
from engine.names import figure_key, name_key
from engine.refusal import Refusal
from engine.turn.amending import with_amount
from engine.world.character import Character
from engine.world.entry import Cost, Entry, Use
from engine.world.state import State

MONEY = "money"


def vet(state: State, entry: Entry, situation: Situation) -> None:
    use, user = entry.use or Use(), situation.user
    if use.aim != "nobody" and situation.target is None:
        raise Refusal(f"{entry.name} needs a target. Say whom.")
    seen = rules_of(state).seen(state, situation)
    for cost in use.costs:
        amount, there = seen.settled(state, cost.amount), _purse(user, cost)[0]
        if there < (amount if isinstance(amount, int) else 1):
            raise Refusal(f"{entry.name} costs {amount} {cost.name}, and {user.name} has {there}.")
    if not rules_of(state).is_own_roll(use.roll):
        for formula in use.roll, use.against:
            seen.filled_in(state, formula)
    rules_of(state).vet(state, entry, situation)


def use_entry(play: Play, *, concludes: bool = True) -> bool:
    """Pays, rolls and runs what follows. Against something of the target's, each target has its own roll.

    A free action or a reaction does not conclude, since it is not what the action stands or falls by.
    """
    use, rules = play.entry.use or Use(), rules_of(play.turn.state)
    for cost in use.costs:
        if amount := play.rolled(cost.amount, "cost"):
            rules.pay(play, with_amount(_purse(play.user, cost)[1], -amount))
    apart = "@target" in use.against and len(play.targets) > 1
    outcomes = []
    for each in [replace(play.at(one), tags=set(play.tags)) for one in play.targets] if apart else [play]:
        outcomes.append(rules.roll(each, use))
        if concludes and each.user_id == play.turn.cause.actor:
            play.turn.conclude(each.user, outcomes[-1])
        critical = use.critical if "critical" in each.tags else ()
        run(each, (*use.success, *critical) if outcomes[-1] else use.failure)
    rules.spent(play)
    if any(outcomes):
        fire_for(play, "on success")
    rules.used(play, any(outcomes))
    fire_for(play, "on use")
    return any(outcomes)


def _purse(user: Character, cost: Cost) -> tuple[int, c.Consequence]:
    """How much there is to pay with, and the consequence that pays."""
    if meter := user.meters.get(figure_key(cost.name)):
        return meter.value, c.ChangeMeter(user.id, meter.name, 0)
    if name_key(cost.name) == MONEY:
        return user.money, c.ChangeMoney(user.id, 0)
    count = sum(count for name, count in user.items.items() if name_key(name) == name_key(cost.name))
    return count, c.ChangeItems(user.id, cost.name, 0)
