"""What the status block says of a fighter, beside the meters and conditions."""

from collections import defaultdict

from engine.rulesets.skirmish import house_rules as house
from engine.rulesets.skirmish.conditions import DAZED
from engine.rulesets.skirmish.cover import COVER, in_cover
from engine.rulesets.skirmish.goods import Armour, Grenade, Gun, carried
from engine.rulesets.skirmish.hands import explosive_in, in_hand
from engine.rulesets.skirmish.pools import HEALTH, LUCIDITY, RESOLVE, STAMINA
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


def recovery_of(state: State, character: Character) -> dict[str, str]:
    """How each pool that is short comes back, and what being dazed does."""
    health, stamina = (state.options[f"{each}_regen_turns"] for each in (HEALTH, STAMINA))
    paces = {
        HEALTH: house.HEALTH.mark(f"1 after {health} turns with no loss"),
        STAMINA: house.STAMINA.mark(f"1 after {stamina} turns with no loss"),
        RESOLVE: house.REGENERATION.mark("1 in each turn out of combat with no loss"),
        LUCIDITY: house.REGENERATION.mark("1 in each turn with no loss"),
    }
    words = {f"{pool} regains": pace for pool, pace in paces.items() if not character.meter(pool).is_full}
    if character.has(DAZED):
        words[DAZED] = house.DAZED.mark("−2 on actions, but not on saves")
    return {} if character.is_out else words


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
