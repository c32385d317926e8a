"""What the status block says of a fighter, beside the meters and conditions."""

from collections import defaultdict

from engine.rulesets.skirmish.cover import COVER, in_cover
from engine.rulesets.skirmish.goods import Armour, Grenade, Gun, carried
from engine.rulesets.skirmish.hands import explosive_in, in_hand
from engine.rulesets.skirmish.ranges import RANGES, ranks_from
from engine.rulesets.skirmish.sides import foes
from engine.world.character import Character
from engine.world.state import State


def stance_of(state: State, character: Character) -> dict[str, str]:
    if character.is_out:
        return {}
    words = {
        "weapon": _weapon(character),
        "armour": ", ".join(each.label for each in carried(character, Armour)),
        "grenades": ", ".join(
            f"{character.items[each.name]} {each.effect}" for each in carried(character, Grenade)
        ),
        "cover": "" if COVER in character.meters else "yes" if in_cover(state, character) else "none",
        "range": _ranges(state, character),
    }
    return {label: text for label, text in words.items() if text}


def _weapon(character: Character) -> str:
    weapon = in_hand(character)
    explosive = explosive_in(character, weapon) if isinstance(weapon, Gun) else 0
    return weapon.label + (f" ({explosive} explosive)" if explosive else "") if weapon else ""


def _ranges(state: State, npc: Character) -> str:
    """Told on the NPC's line, which only those in its room see."""
    at: dict[str, list[str]] = defaultdict(list)
    rank = ranks_from(state, npc)
    for foe in foes(state, npc) if npc.is_npc else ():
        if not foe.is_npc:
            at[RANGES[rank(foe)]].append(foe.name)
    return "; ".join(each + (f" to {', '.join(names)}" if len(at) > 1 else "") for each, names in at.items())
