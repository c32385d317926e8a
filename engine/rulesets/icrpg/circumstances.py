"""The tags and numbers that an entry's "if" may ask about, worked out from the state."""

from engine.effects.situation import Situation
from engine.mechanics.sides import are_foes, company, is_on_side, opposed_to
from engine.names import name_key
from engine.rulesets.icrpg import holdings, ranges
from engine.rulesets.icrpg.in_force import IcrpgPassives, has_fallen, made_by, may_have
from engine.rulesets.icrpg.terms import (
    DEFENSE,
    EFFORT_DICE,
    HARMS,
    HEART,
    HP,
    MACHINES,
    OBJECTS,
    ON_EFFORT,
    STATS,
    STUDIED_BY,
    TOPICS,
    UNAWARE,
)
from engine.world.character import Character
from engine.world.sifting import those
from engine.world.state import State

OUTDOORS, UNSAFE, UNPOWERED = "outdoors", "unsafe", "unpowered"
HARMED_BY = "harmed by"
# Tags that the rules give, and what each means. The catalogue's entries bring the rest.
GIVEN = {
    "this": "the roll or use is of this very entry",
    "declared": "the action was posted with “using” and this entry",
    "fitted": "the roll is with what this entry is fitted to",
    "attached": "this entry has been fitted to something, or used on it",
    "in service": "what this entry is attached to is still there, and not empty",
    "attack": "the attempt is meant to harm",
    holdings.HARMFUL: "it is a spell or another use that does damage",
    ON_EFFORT: "the action was posted with “on effort”, to boost that and not the d20",
    "unarmed": "it is an attack with bare hands",
    "armed": "it is an attack with a weapon",
    "aimed": "it is a ranged attack after aiming",
    "afar": "whoever hurt the foe was not CLOSE to it",
    "missed": "the attack did not hit",
    "critical": "the roll was a critical",
    "easy": "the action was posted as easy",
    "hard": "the action was posted as hard",
    "targeted": "there is a target",
    "close": "the target is CLOSE",
    "harmed": "the user has already hurt the target",
    "duel": "one of the two has provoked the other",
    "unaware": "the target does not know that the user is there",
    "object": "the target is a vehicle, an object or a structure",
    "living": "the target is none of those, nor undead, nor a machine",
    "hurt": "the user is short of HP",
    "cast": "the user has cast a spell this round",
    "empty gun": "the user has an empty gun",
    "oneself": "the target is the user",
    "in combat": "a foe who can act is in the scene",
    OUTDOORS: "the scene is outdoors",
    UNSAFE: "the GM has marked the scene as unsafe",
    "powered": "the scene has power, or something that the user “draws on” is NEAR",
    "crewed": "an ally who can act is in the room",
    "friend": "the target is on the user's side",
    "mechanical": "the target is a machine, a vehicle or a Mecha",
    "studied": "the user has analysed the target",
}
BROUGHT = (
    *("melee", "ranged", "thrown", "blade", "pistol", "firearm", "energy", "psionic", "trap", "touch"),
    *(
        "spell",
        "int spell",
        "wis spell",
        "elemental",
        "healing",
        "starting",
        "shield",
        "scanner",
        "two-handed",
    ),
)
TAGS = frozenset({*GIVEN, *BROUGHT, *STATS, DEFENSE, *EFFORT_DICE, *TOPICS, *HARMS})


def foes(state: State, character: Character) -> list[Character]:
    """Those in the scene who are still on their feet."""
    return list(_foes(state, character))


def _foes(state: State, character: Character) -> tuple[Character, ...]:
    return those(state, _is_on_its_feet, *opposed_to(character))


def _is_on_its_feet(
    state: State, character: Character, room: int | None, scene: int, of_enemies: bool
) -> bool:
    if not is_on_side(state, character, room, scene, of_enemies):
        return False
    return not (character.is_unseen or has_fallen(character) or ranges.is_task(character))


def in_combat(state: State, character: Character) -> bool:
    return any(not each.stopped_by for each in _foes(state, character))


def is_unseen(hider: IcrpgPassives, seeker: IcrpgPassives) -> bool:
    if any(made_by(each) == seeker.character.id for each in hider.find("seen by maker")):
        return False
    blind = any(made_by(each) == hider.character.id for each in seeker.find("blind to maker"))
    return blind or bool(hider.find("unseen"))


def seen_foes(seeker: IcrpgPassives) -> list[Character]:
    """The foes who are not `is_unseen`."""
    state, found = seeker.state, foes(seeker.state, seeker.character)
    doubtful = {*may_have(state, "unseen"), *(made_by(each) for each in seeker.find("blind to maker"))}
    return [
        each for each in found if not (each.id in doubtful and is_unseen(IcrpgPassives(state, each), seeker))
    ]


def duellist(passives: IcrpgPassives) -> int | None:
    """The one whom the character must fight."""
    return next((made_by(each) for each in passives.find("must duel") if made_by(each) is not None), None)


def has_crew(state: State, character: Character) -> bool:
    return any(not (are_foes(character, each) or each.stopped_by) for each in company(state, character))


def _is_powered(passives: IcrpgPassives) -> bool:
    state, user = passives.state, passives.character
    if not state.scene(user.scene).values.get(UNPOWERED):
        return True
    sources = {word for each in passives.find("draws on") for word in each.rule.words}
    near = [each for each in company(state, user) if ranges.distance(user, each) <= ranges.NEAR]
    held = (entry for each in (user, *near) for entry in holdings.held(state, each))
    kinds = {tag for each in held if each.kind == "item" for tag in each.tags}
    kinds |= {kind for each in near for kind in (*each.traits, *each.conditions)}
    kinds |= {name for name, value in state.scene(user.scene).values.items() if value is True}
    return not sources.isdisjoint(kinds)


def seen(state: State, situation: Situation) -> Situation:
    user, target, tags = situation.user, situation.target, set(situation.tags)
    passives, held, health = IcrpgPassives(state, user), holdings.held(state, user), user.meter(HP)
    numbers = {"amount": 0, "stored": 0, "con": passives.stat("con")}
    for entry in held:
        tags.update(f"self {each}" for each in (name_key(entry.name), *entry.tags))
        if f"by {name_key(entry.name)}" in tags:
            numbers["stored"] = holdings.stored(user, entry)
    so = {
        OUTDOORS: state.scene(user.scene).values.get(OUTDOORS),
        UNSAFE: state.scene(user.scene).values.get(UNSAFE),
        "powered": passives.waits_for("draws on") and _is_powered(passives),
        "crewed": "capital" in tags and has_crew(state, user),
        "in combat": in_combat(state, user),
        "hurt": not health.is_full,
        "empty gun": any("firearm" in each.tags and holdings.is_empty(user, each) for each in held),
        "aimed": "ranged" in tags and passives.find("aims"),
    }
    if target:
        theirs = IcrpgPassives(state, target)
        numbers["hearts"] = -(-target.meter(HP).maximum // HEART)
        tags.update(f"target {tag}" for each in holdings.held(state, target) for tag in each.tags)
        so |= {
            "targeted": True,
            "friend": not are_foes(user, target),
            "mechanical": not MACHINES.isdisjoint(target.traits) or "target mechanical" in tags,
            "studied": f"{STUDIED_BY}:{user.id}" in target.marks,
            "oneself": target.id == user.id,
            "close": not ranges.distance(user, target),
            "harmed": f"{HARMED_BY}:{user.id}" in target.marks,
            "duel": duellist(theirs) == user.id or duellist(passives) == target.id,
            "unaware": target.has(UNAWARE) or is_unseen(passives, theirs),
            "object": not OBJECTS.isdisjoint(target.traits),
            "living": not (ranges.is_task(target) or {*OBJECTS, "undead", "machine"} & target.traits.keys()),
        }
    tags.update(name for name, holds in so.items() if holds)
    return Situation(user, target, frozenset(tags), {**numbers, **situation.numbers})
