"""The game's fixed names and numbers: stats, effort dice, conditions and options."""

from engine.ruleset.options import Option
from engine.world.condition import Condition
from engine.world.move import Move
from engine.world.plan import Stage

STATS = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
DEFENSE = "defense"
STAT_CAP = 10
# In rising order, which is the order of tuning.
EFFORT_DICE = {"basic": 4, "weapon": 6, "gun": 8, "magic": 10}
ULTIMATE = "ultimate"
TARGET = "target"
USUAL_TARGET = 10
MAX_REDUCTION = 3
HP = "hp"
HEART = 10
HERO_COIN = "Hero Coin"
ON_EFFORT = "on effort"

HEARTS, ARMOR, PLACE = "hearts", "armor", "place"
MASTERY, MILESTONES = "mastery", "milestones"
# DEFENSE that has been stripped away. It is on a sheet only once there is some.
SUNDERED = "sundered"
BASE_STATS = {
    **dict.fromkeys([*STATS, *EFFORT_DICE, ULTIMATE], 0),
    HEARTS: 1,
    **dict.fromkeys([ARMOR, PLACE, MASTERY, MILESTONES], 0),
}

# What a roll may be said to be for. Effort spent on work harms nobody.
WORK = ("repair", "machine", "building")
# Kinds of piloting: keeping a small or medium ship from crashing, and flying a capital one.
FLYING = ("crashing", "capital")
TOPICS = ("stealth", "search", "lie", "trickery", "piloting", "scan", *WORK, "climbing", *FLYING)
HARMS = ("blunt", "fire", "cold", "gas", "fear", "nature", "vacuum")
# Traits that make an NPC a thing to work on, and not a foe.
TASKS = frozenset({"task", "object", "structure"})
OBJECTS, MACHINES = frozenset({"vehicle", "object", "structure"}), frozenset({"machine", "vehicle"})
# Traits that say what something is, and so are no abilities.
NATURES = frozenset(
    {*TASKS, *MACHINES, "undead", "evil", "metal", "aware", "flammable", "massive", "illusion"}
    | {"power", "plant", "animal", "flame", "water"}
)

# Numbers that a play may carry, of where it was aimed.
SPOT, ROOM, SCENE = "spot", "in room", "in scene"
# What an action names besides its target: a room on the map, as a number.
TO_ROOM = "to room"
# Marks: whom a summoned or controlled creature serves, and who has analysed a creature.
MASTER, STUDIED_BY = "master", "studied by"
FIGHT = (Stage((Move("fight"),)),)

DYING, STABLE, DEAD, DONE, STUNNED = "dying", "stable", "dead", "done", "stunned"
BLOWN_TO_BITS, UNDETECTED, UNAWARE = "blown to bits", "undetected", "unaware"
DISRUPTED, LAST_CHANCE = "disrupted", "on a last chance"
VANISHED = "vanished"
# The tag of an entry whose summoned creatures go when its user falls, and the mark that says whose they are.
CONJURED = "conjured"
# The tag of an entry whose condition only sleeps while its maker is at 0 HP.
RESUMES = "resumes"
CONDITIONS = (
    *map(Condition, (DISRUPTED, LAST_CHANCE)),
    Condition(DEAD, stops=True, final=True),
    Condition(DONE, stops=True, final=True),
    *(Condition(name, stops=True, final=True) for name in ("routed", VANISHED)),
    *(Condition(name, stops=True) for name in (DYING, STABLE, STUNNED, "unconscious")),
    *map(Condition, (BLOWN_TO_BITS, UNDETECTED, UNAWARE, "aiming", "assisted", "provoked", "defying")),
    *map(Condition, ("burning", "pursuing")),
)

DYING_TIMER = Option(
    "icrpg_dying_timer",
    "d4",
    "Rounds that the dying have left",
    choices={"d4": "d4", "d6": "d6", "static3": "Always 3"},
)
LOOT_PICKS = Option("icrpg_basic_loot_picks", 4, "Basic loot for a new character", "3 or 4.", bounds=(3, 4))
ABILITY_PICKS = Option(
    "icrpg_starting_abilities", 1, "Abilities for a new character", "1 or 2.", bounds=(1, 2)
)
SPELL_RECHARGE = Option(
    "icrpg_spell_recharge",
    "off",
    "Spell recharge",
    choices={"off": "Off: cast as often as you like", "d4": "A spell rests for d4 rounds once cast"},
)
SMALL_KITT = Option("icrpg_small_kitt", False, "A Kitt may be small", "5 HP, in return for one perk.")
OPTIONS = (DYING_TIMER, LOOT_PICKS, ABILITY_PICKS, SPELL_RECHARGE, SMALL_KITT)
