from msgspec.structs import replace

from engine.events.turn import Target
from engine.moves.rule import MoveRule, Parameter, chance
from engine.refusal import Refusal
from engine.ruleset import Ruleset
from engine.sheet import Reaction
from engine.world.meter import MeterRule, Threshold


class Lunge(MoveRule):
    name = "lunge"
    help = "2d6 + skill hits on 8, or on 10 for a wild lunge that does double."
    parameters = (Parameter("foe", "character"), Parameter("wild", "flag"))
    rolls = True

    def vet(self, state, actor, move):
        if move.arguments["foe"] == actor.id:
            raise Refusal(f"{actor.name} needs someone else to lunge at.")

    def perform(self, turn, actor, move):
        foe = turn.state.character(move.number("foe"))
        hits = turn.check(actor, "2d6+@skill", "lunge", needs(move), turn.modifiers(actor))
        turn.conclude(actor, hits)
        if hits:
            turn.hit(actor, foe, "health", 4 if "wild" in move.arguments else 2)

    def odds(self, state, actor, move):
        return chance("2d6+@skill", actor, needs(move), actor.modifiers)


def needs(move):
    return Target(10 if "wild" in move.arguments else 8)


def cloak(turn, hit):
    """A cloak takes 1 off one hit, and is then in tatters."""
    victim = turn.state.character(hit.victim)
    if victim.reactions.get("cloak") == "keep" or turn.state.recall(victim.id, "tattered"):
        return hit
    turn.remember(victim.id, "tattered", True)
    return replace(hit, amount=hit.amount - 1)


class Duel(Ruleset):
    title = "Duel"
    summary = "Swords at dawn."
    base_stats = {"skill": 0}
    own_moves = (Lunge(),)
    reactions = (Reaction("cloak", "When first hit", ("use", "keep")),)
    hit_interrupts = (cloak,)

    def meters(self, state, character):
        return [MeterRule("health", 5, thresholds=(Threshold(0, condition="dead"),))]
