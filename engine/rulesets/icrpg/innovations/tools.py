"""The innovations as a GM reaches them: typed consequences, and a form for each."""

from engine.ruleset.gm_tool import Blank, GmTool
from engine.rulesets.icrpg import house_rules
from engine.rulesets.icrpg.innovations import armor, clocks, defense_rolls, shifting
from engine.rulesets.icrpg.terms import LAST_CHANCE, STATS

CONSEQUENCES = (
    shifting.TargetRule(),
    clocks.Reload(),
    defense_rolls.Blast(),
    defense_rolls.AllOrNothing(),
    defense_rolls.Shove(),
    armor.Sunder(),
    armor.Ruin(),
    armor.Wear(),
    armor.Mend(),
    armor.MassiveDamage(),
)

_TARGET, _TIMERS, _ROLLS, _ARMOR = "The TARGET", "Timers", "DEFENSE rolls", "Damage to defenses"
_WHO, _NPC = Blank("who", "Who", "who"), Blank("npc", "Which NPC", "npc")
_NAME = Blank("name", "What is coming")
_THEN = Blank("then", "When it runs out", "runs out", required=False, lead="then ")
_WALLS = {
    "": "None",
    "adding": "Add their DEFENSE",
    "sharing": "Use the best DEFENSE",
    "rerolling": "Reroll a failure",
}
_WALL = Blank("wall", "Shield wall of CLOSE allies", "choice", choices=_WALLS, required=False)


def _one_of(name: str, label: str, choices: dict[str, str], usual: str = "") -> Blank:
    return Blank(name, label, "choice", usual, choices, required="" not in choices)


def _amount(label: str, usual: str) -> Blank:
    return Blank("amount", label, "amount", usual)


_CHOSEN = {
    "10": "10: on home ground",
    "12": "12: an even match",
    "15": "15: against the odds",
    "18": "18: nearly hopeless",
}
_HARMS = {"": "Avoids all of it, as of shrapnel", "for half": "Halves it, as of an auto-hit or a fall"}
_ON_A_HIT = {
    "Sunders": "Takes d4 DEFENSE",
    "Corrodes": "Destroys the best armor",
    "Yanks": "Steals the best armor",
}

TOOLS = (
    GmTool(
        _TARGET,
        "Choose the TARGET",
        "It also ends any TARGET damage, floor or tremors.",
        "target = {number}",
        (_one_of("number", "TARGET", _CHOSEN, "12"),),
    ),
    GmTool(
        _TARGET,
        "TARGET damage",
        "The players may take off 3 in all. A hazard may add any amount.",
        "target {way}{amount}",
        (_one_of("way", "It goes", {"-": "Down", "+": "Up"}), _amount("By", "1")),
    ),
    GmTool(
        _TARGET,
        "Set a floor",
        "In place of the limit of 3. With 0, that limit is back.",
        "target floor {amount}",
        (_amount("Lowest TARGET", "10"),),
    ),
    GmTool(
        _TARGET,
        "Tremors",
        "Each round, the TARGET is its opening number plus a new roll.",
        "target shakes {amount}",
        (_amount("Roll", "1d6"),),
    ),
    GmTool(
        _TARGET,
        "A foe that raises it",
        "By 1 on each of its turns, unless it is stunned or down.",
        "{npc} trait Raises target to {amount}",
        (_NPC, _amount("Up to", "18")),
    ),
    GmTool(
        _TARGET,
        "A foe that disrupts",
        "While it can act, a player's action is HARD unless they make this roll first.",
        "{npc} trait Disrupts {stat}",
        (_NPC, _one_of("stat", "Roll", {each.upper(): each.upper() for each in STATS}, "CHA")),
    ),
    GmTool(
        _TARGET,
        "A swarm",
        "Each hit on it lowers the TARGET by 1. Give it hearts enough to last.",
        "{npc} trait Swarm down to {amount}",
        (_NPC, _amount("Down to", "10")),
    ),
    GmTool(
        _TIMERS,
        "Round timer",
        "Players see its name, so that can explain it or keep them guessing.",
        "timer {name} starts {amount} {then}",
        (_NAME, _amount("Rounds", "1d4"), _THEN),
    ),
    GmTool(
        _TIMERS,
        "World timer",
        "When it runs out, the campaign is over.",
        "timer {name} starts {amount} then the adventure is lost",
        (_NAME, _amount("Rounds", "12")),
    ),
    GmTool(
        _TIMERS,
        "Turn timer",
        "It drops after each single character's turn.",
        "timer {name} starts {amount} turns {then}",
        (_NAME, _amount("Turns", "1d4"), _THEN),
    ),
    GmTool(
        _TIMERS,
        "Reload or recharge",
        "Each use puts it out of action for d4 rounds.",
        "{who} {must} reload {item}",
        (
            _WHO,
            Blank("item", "Weapon or spell", "item"),
            _one_of("must", "From now on", {"must": "It rests", "need not": "It does not"}),
        ),
    ),
    GmTool(
        _TIMERS,
        "A task that only takes time",
        "After one success it is done in d4 rounds, with no effort rolled.",
        "{npc} trait Takes time",
        (Blank("npc", "Which task", "npc"),),
    ),
    GmTool(
        _TIMERS,
        "Timer damage",
        "By 1 for a turn spent on it, or 1d4 for something better.",
        "timer {timer} {way}{amount}",
        (
            Blank("timer", "Timer", "timer"),
            _one_of("way", "It is", {"+": "Delayed", "-": "Hastened"}),
            _amount("By", "1"),
        ),
    ),
    GmTool(
        _ROLLS,
        "Shrapnel, an auto-hit or a fall",
        house_rules.HALVING.mark("There is no attack roll, and a success avoids or halves it."),
        "{who} defends against {amount} {half} {wall}",
        (_WHO, _amount("Damage", "2d6"), _one_of("half", "A success", _HARMS), _WALL),
    ),
    GmTool(
        _ROLLS,
        "All or nothing",
        "One DEFENSE roll, now.",
        "{who} defends or {end} {wall}",
        (_WHO, _one_of("end", "A failure means", {"drops": "0 HP", "dies": "Death"}), _WALL),
    ),
    GmTool(
        _ROLLS,
        "A last chance",
        "When a hit would next leave 0 HP, a DEFENSE roll leaves 1.",
        f"{{who}} is {LAST_CHANCE}",
        (_WHO,),
    ),
    GmTool(
        _ROLLS,
        "A shove",
        "Whoever fails is moved along the line of places.",
        "{who} resists a shove of {amount} {wall}",
        (_WHO, _amount("Places", "-1"), _WALL),
    ),
    GmTool(
        _ARMOR,
        "A foe whose hits damage armor",
        "On each hit, as well as its effort.",
        "{npc} trait {trait}",
        (_NPC, _one_of("trait", "A hit", _ON_A_HIT)),
    ),
    GmTool(
        _ARMOR,
        "Sunder",
        "It lasts until the armor is mended.",
        "{who} loses {amount} defense",
        (_WHO, _amount("DEFENSE lost", "1d4")),
    ),
    GmTool(
        _ARMOR,
        "Corrosion",
        "“armor” is the best piece worn.",
        "{who} has {piece} ruined",
        (_WHO, Blank("piece", "Piece", "item", "armor")),
    ),
    GmTool(
        _ARMOR,
        "Massive damage",
        "In this scene.",
        "massive damage {does} armor",
        (_one_of("does", "A hit of over 20", {"wrecks": "Wrecks the best armor", "spares": "Spares armor"}),),
    ),
    GmTool(
        _ARMOR,
        "Wear shields down",
        "Each shield in use gives 1 less. Do it once a session.",
        "{who} wears shields down",
        (_WHO,),
    ),
    GmTool(_ARMOR, "Mend armor", "Undoes sundering and wear.", "{who} mends armor", (_WHO,)),
)
