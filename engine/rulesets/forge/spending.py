"""Spending credits on gear, and Improvement Points on skills."""

from collections.abc import Sequence

from engine.consequence import ChangeItems, ChangeMoney, ChangeStat, SetStat
from engine.moves.rule import MoveRule, Parameter
from engine.names import name_key
from engine.refusal import Refusal
from engine.rulesets.forge import gear
from engine.rulesets.forge.asks import VOCABULARY
from engine.rulesets.forge.athletics import require_peace
from engine.rulesets.forge.genotypes import family_of
from engine.rulesets.forge.house_rules import IMPROVEMENT
from engine.rulesets.forge.skills import BROAD_OF, Skill, label, level, limit_broken, skill_named, skills_of
from engine.turn import Turn
from engine.world.character import Character
from engine.world.move import Argument, Move
from engine.world.state import State

IP, INFLUENCE = "ip", "influence"
SKILL = Parameter("skill", "phrase", "Skill", choices=VOCABULARY)
LEVELS = Parameter(
    "levels",
    "number",
    "By how many",
    required=False,
    bounds=(1, 25),
    other_words=("by",),
    usual=1,
    shown="by {}",
)
# The book's everyday prices. These are used up as they are bought.
EVERYDAY = {"Call": 1, "Cola": 2, "Hamburger": 3, "Cheap hotel": 30}


class Buy(MoveRule):
    name = "buy"
    help = "Buy something at the list price."

    @property
    def parameters(self) -> tuple[Parameter, ...]:  # type: ignore[override]
        """The catalogue can be read only once the ruleset is loaded."""
        wares = (each.name for each in gear.catalogue().values())
        return (Parameter("item", "choice", "What", choices=(*wares, *EVERYDAY)),)

    def vet(self, state: State, actor: Character, move: Move) -> None:
        require_peace(state, actor, "Shopping")
        if _price(move) > actor.money:
            raise Refusal(f"That costs {_price(move)} credits, and {actor.name} has {actor.money}.")

    def perform(self, turn: Turn, actor: Character, move: Move) -> None:
        turn.succeed(actor)
        turn.do(ChangeMoney(actor.id, -_price(move)))
        if move.arguments["item"] not in EVERYDAY:
            turn.do(ChangeItems(actor.id, str(move.arguments["item"])))


def _price(move: Move) -> int:
    item = str(move.arguments["item"])
    return EVERYDAY.get(item) or gear.catalogue()[name_key(item)].figures["cost"]


class Improve(MoveRule):
    name = "improve"
    help = IMPROVEMENT.mark(
        "Raise a tier, no higher than the one above. Each level costs its new score in IP."
    )
    aliases = ("learn", "train")
    parameters = (SKILL, LEVELS)

    def vet(self, state: State, actor: Character, move: Move) -> None:
        require_peace(state, actor, "Training")
        skill, score, cost = _lesson(actor, move)
        if problem := limit_broken(actor, skill, score, family_of(actor)):
            raise Refusal(problem)
        if cost > actor.stats[IP]:
            raise Refusal(
                f"{label(skill.name)} {score} costs {cost} IP, and {actor.name} has {actor.stats[IP]}."
            )

    def perform(self, turn: Turn, actor: Character, move: Move) -> None:
        skill, score, cost = _lesson(actor, move)
        turn.succeed(actor)
        turn.do(SetStat(actor.id, skill.name, score))
        turn.do(ChangeStat(actor.id, IP, -cost))

    def reads(self, state: State, parameter: Parameter, text: str) -> bool:
        """A tier of one's own is one word, so that a sentence is not taken for one."""
        skill = skill_named(text)
        return skill is not None and skill.name.count("_") < len(skill.tiers) and not text.endswith(" by")

    def offered(self, state: State, actor: Character, parameter: Parameter) -> Sequence[Argument] | None:
        if parameter is not SKILL:
            return None
        names = dict.fromkeys([*(each.name for each in skills_of(actor)), *BROAD_OF])
        return [label(each) for each in names] if actor.stats[IP] > 0 else []


def _lesson(actor: Character, move: Move) -> tuple[Skill, int, int]:
    """The tier, its new score and the cost."""
    skill = skill_named(str(move.arguments[SKILL.name]))
    if skill is None:
        raise Refusal(f"There is no skill “{move.arguments[SKILL.name]}”.")
    now = level(actor, skill.name)
    score = now + int(move.arguments.get(LEVELS.name, 1))
    return skill, score, sum(range(now + 1, score + 1))
