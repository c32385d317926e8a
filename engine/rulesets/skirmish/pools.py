"""Health, Stamina, Resolve and Lucidity: their maximums, their regeneration, and running out."""

from engine.consequence import SetMaximum
from engine.mechanics.meters import IN_COMBAT
from engine.rulesets.skirmish import house_rules as house
from engine.rulesets.skirmish.conditions import DAZED, DEAD, INCAPACITATED, STUNNED, SURRENDERED
from engine.sheet import Reaction
from engine.turn import Turn
from engine.world.character import Character
from engine.world.meter import MeterRule, Regeneration, Threshold
from engine.world.state import State

HEALTH, STAMINA, RESOLVE, LUCIDITY = "health", "stamina", "resolve", "lucidity"
POOL_OF = {"vitality": HEALTH, "endurance": STAMINA, "bravery": RESOLVE, "intuition": LUCIDITY}
BASE = 10
DAZED_AT = 4
GIVE_UP = "give up"
WHEN_BROKEN = Reaction(RESOLVE, "When Resolve runs out", ("fight on", GIVE_UP))


def maximum(character: Character, stat: str) -> int:
    return max(BASE + character.stats[stat], 1)


def pool_rules(state: State, character: Character) -> list[MeterRule]:
    return [
        MeterRule(
            HEALTH,
            maximum(character, "vitality"),
            regeneration=Regeneration(1, int(state.options["health_regen_turns"])),
            thresholds=(Threshold(0, condition=DEAD),),
        ),
        MeterRule(
            STAMINA,
            maximum(character, "endurance"),
            regeneration=Regeneration(1, int(state.options["stamina_regen_turns"])),
            thresholds=(Threshold(0, condition=INCAPACITATED),),
        ),
        MeterRule(RESOLVE, maximum(character, "bravery"), regeneration=Regeneration(1, unless=IN_COMBAT)),
        MeterRule(
            LUCIDITY,
            maximum(character, "intuition"),
            regeneration=Regeneration(1),
            thresholds=(Threshold(DAZED_AT, condition=DAZED), Threshold(0, condition=STUNNED)),
        ),
    ]


def follow_stat(turn: Turn, character: Character, stat: str) -> None:
    if stat in POOL_OF and character.meter(POOL_OF[stat]).maximum != maximum(character, stat):
        turn.do(SetMaximum(character.id, POOL_OF[stat], maximum(character, stat)))


def break_or_rally(turn: Turn, character: Character) -> None:
    """At 0 Resolve, a character gives up or pays in Stamina to go on."""
    if character.meter(RESOLVE).value or character.is_out or character.has(SURRENDERED) or not turn.has_dice:
        return
    with turn.aside(f"resolve:{character.id}", character.id, turn.audience_in(character.scene)):
        if character.reactions.get(WHEN_BROKEN.name) == GIVE_UP:
            turn.apply(character, SURRENDERED)
        else:
            turn.narrate(house.RESOLVE.mark(f"{character.name} is out of Resolve, and fights on."), character)
            turn.change(character, STAMINA, "-1d6")
            turn.change(character, RESOLVE, "1d6")
