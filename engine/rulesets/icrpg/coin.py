"""The hero coin. Its use is declared beforehand, and it is kept unless that comes about."""

from collections.abc import Collection

from engine.consequence import ChangeItems
from engine.dice.outcome import Roll
from engine.moves.rule import Parameter
from engine.rulesets.icrpg import house_rules
from engine.rulesets.icrpg.terms import HERO_COIN
from engine.sheet import Reaction
from engine.turn import Turn
from engine.world.character import Character

REROLL, ADD, ADD_IF_MISSED = "reroll if I miss", "add a d12", "add a d12 if I miss"
ADD_EFFORT, REROLL_EFFORT = "add a d12 to effort", "reroll low effort"
REROLL_ANY, ADD_ANY = "reroll any low die", "add a d12 to any other die"
REROLL_WAIT, ADD_TIME = "reroll a long timer", "add a d12 to the duration"
REROLL_DYING, ADD_DYING = "reroll if I am dying", "add a d12 to my rounds to live"
REROLL_LIFE = "reroll low rounds to live"
REROLL_ORDER, ADD_ORDER = "reroll turn order if I lose", "add a d12 to turn order if I lose"
USES = (REROLL, ADD, ADD_IF_MISSED, ADD_EFFORT, REROLL_EFFORT, REROLL_ANY, ADD_ANY, REROLL_WAIT, ADD_TIME)
_ALSO_TYPED = {
    **dict.fromkeys(["reroll", "reroll if I fail", "reroll on a miss", "reroll a miss"], REROLL),
    **dict.fromkeys(["d12", "add d12", "add 1d12"], ADD),
    **dict.fromkeys(["add a d12 if I fail", "add d12 if I miss", "d12 if I miss"], ADD_IF_MISSED),
    **dict.fromkeys(["add a d12 to damage", "add d12 to effort", "d12 to effort"], ADD_EFFORT),
    **dict.fromkeys(["add a d12 to duration", "add a d12 to the timer", "add a d12 to timer"], ADD_TIME),
}
COIN = Parameter(
    "coin",
    "choice",
    house_rules.HERO_COIN.mark("Spend your hero coin"),
    False,
    (*USES, *_ALSO_TYPED),
    whole=True,
    synonyms=tuple(_ALSO_TYPED.items()),
    shown="with the hero coin to {}",
)
STANDING_ORDER = Reaction(
    "hero_coin",
    "My hero coin",
    ("keep it", REROLL, ADD_IF_MISSED, REROLL_DYING, REROLL_LIFE, ADD_DYING, REROLL_ORDER, ADD_ORDER),
)


def tag(typed: str) -> str:
    return f"coin {_ALSO_TYPED.get(typed, typed)}"


def is_pledged(character: Character, tags: Collection[str], use: str) -> bool:
    """What is declared with the action goes before the standing order."""
    if HERO_COIN not in character.items:
        return False
    if any(each.startswith("coin ") for each in tags):
        return tag(use) in tags
    return character.reactions.get(STANDING_ORDER.name) == use


def spend(turn: Turn, character: Character, tags: Collection[str], use: str) -> bool:
    if not is_pledged(turn.sheet(character), tags, use):
        return False
    turn.narrate(f"{character.name} spends the hero coin: {use}.", character)
    turn.do(ChangeItems(character.id, HERO_COIN, -1))
    return True


def above_average(thrown: Roll) -> int:
    """Less than 0 for a low roll, and more for a high one."""
    return sum(2 * die.face - die.sides - 1 for die in thrown.dice)
