"""Making whole again what was wrecked."""

from engine.consequence import ChangeItems, Special
from engine.effects.play import Play
from engine.effects.situation import Situation
from engine.refusal import Refusal
from engine.rulesets.icrpg import harm
from engine.rulesets.icrpg.in_force import WORN
from engine.rulesets.icrpg.innovations import armor
from engine.rulesets.icrpg.terms import DEAD, DONE, HP, MACHINES, OBJECTS, SUNDERED
from engine.rulesets.icrpg.verbs.asking import Asking
from engine.world.character import Character
from engine.world.state import State


class Repairs(Asking):
    name = "repairs"
    help = "Makes an object or a machine whole. For anyone else, their last ruined item, or else their armor."

    def has_answer(self, state: State, asked: Situation, effect: Special) -> bool:
        owner = asked.target or asked.user
        is_worn = owner.stats.get(SUNDERED) or any(each.startswith(f"{WORN}:") for each in owner.marks)
        return bool(_is_thing(owner) or armor.RUINED in owner.marks or is_worn)

    def answer(self, play: Play, effect: Special) -> None:
        turn, owner = play.turn, play.target or play.user
        if owner.room != play.user.room:
            raise Refusal(f"{owner.name} is not here.")
        if _is_thing(owner):
            for condition in DONE, DEAD:
                turn.lift(owner, condition)
            harm.heal(turn, owner, owner.meter(HP).maximum - owner.meter(HP).value)
        elif ruined := owner.marks.get(armor.RUINED):
            turn.mark(owner, armor.RUINED, None)
            turn.do(ChangeItems(owner.id, str(ruined)))
        else:
            armor.mend(turn, owner)


def _is_thing(character: Character) -> bool:
    return character.is_npc and not (OBJECTS | MACHINES).isdisjoint(character.traits)
