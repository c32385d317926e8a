"""What the status block and the sheet say of an icon, beside its pools and conditions."""

from engine.english import plural, signed
from engine.rulesets.forge import creation, devices, drink, exertion, gear, pools, sustaining
from engine.rulesets.forge.house_rules import FATIGUE, ORDER
from engine.rulesets.forge.scene import in_combat
from engine.rulesets.forge.skills import FAMILIES, label, skills_of
from engine.rulesets.forge.standing import noted, standing
from engine.rulesets.forge.targets import REELING, VERTIGO_PENALTY
from engine.world.character import Character
from engine.world.state import State


def stance(state: State, character: Character) -> dict[str, str]:
    if character.is_out:
        return {}
    worn = gear.armour(state, character)
    words = {
        "weapon": str(gear.ready(state, character)),
        "armour": ", ".join(
            f"{gear.short_name(item)} {entry.figures[gear.DURABILITY]} "
            f"({gear.trauma_left(character, item, entry)} left)"
            for item, entry in worn
        ),
        "powers": "; ".join(_powers(state, character)),
        "searched": devices.progress(character) if character.has(devices.GREPPING) else "",
        "due next round": " and ".join(sustaining.owed(character)),
        "speech": "barely" if standing(state, character, "barely speaks") else "",
        "vertigo": signed(-int(character.marks.get(VERTIGO_PENALTY, 0))) if character.has(REELING) else "",
        "drink": signed(-drink.penalty(character)) if drink.penalty(character) else "",
        "tired": FATIGUE.mark("yes") if pools.is_tired(character) else "",
        **{
            each: f"{character.marks[each]} {exertion.unit_of(character, each)}"
            for each in (exertion.LOAD, exertion.PRESS)
            if each in character.marks
        },
    }
    return {name: text for name, text in words.items() if text}


def particulars(character: Character) -> dict[str, str]:
    """Each family of skills with its targets, and the tertiary figures in full."""
    skills = list(skills_of(character))
    speed = exertion.speed_of(character)
    carry = pools.max_carry(character)
    families = {
        label(broad): ", ".join(
            f"{'' if each.name == broad else label(each.name) + ' '}{each.total(character)}"
            for each in sorted(skills, key=lambda each: each.tiers)
            if each.broad == broad
        )
        for broad in sorted(FAMILIES)
    }
    return {
        **{f"{name} target": text for name, text in families.items() if text},
        "order of action": ORDER.mark("by Vitality, then by PA"),
        "yards a round": f"{speed // 2} walking, {speed} in combat, {2 * speed} running",
        "top speed": f"{speed} MPH ({speed * 8 // 5} KPH)",
        "carries": f"{carry} lb ({carry * 9 / 20:g} kg), and presses {2 * carry} lb ({carry * 9 // 10} kg)",
        **{each: str(character.marks[each]) for each in [creation.ROLLED] if each in character.marks},
    }


def _powers(state: State, character: Character) -> list[str]:
    told = []
    for entry in sustaining.sustained(state, character):
        unit = (
            "round"
            if in_combat(state, character) and sustaining.BY_THE_MINUTE not in entry.tags
            else "minute"
        )
        strength, tally = (noted(character, entry, each) for each in ("strength", "tally"))
        left = plural(
            max(noted(character, entry, "units") // sustaining.drain(state, character, entry), 1), unit
        )
        told.append(
            entry.name
            + (f" {strength}" if strength else "")
            + f", up to {left}"
            + (f", {tally} owed" if tally else "")
        )
    return told
