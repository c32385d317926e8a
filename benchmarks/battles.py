"""A battle of any size in each ruleset and pack. Half are the players' characters, and half are NPCs."""

from dataclasses import dataclass
from itertools import cycle

from msgspec.structs import replace

from engine.commands.resolution import resolve
from engine.events import fold
from engine.reading.moves import read_move
from engine.scenario.playing import Rehearsal, seeds_for
from engine.scenario.reading import read_scenario
from engine.world.action import Action
from engine.world.state import State, TurnMark

PLAYERS = 6


@dataclass(frozen=True)
class Battle:
    """`rules` and the kits are lines of a scenario file. Kits and orders are dealt round in turn."""

    name: str
    rules: str
    our_kits: list[str]
    # Typed actions, in which {} is the character's opposite number.
    orders: list[str]
    their_kits: list[str]

    def scenario(self, actors: int, *, with_members: bool = True) -> str:
        text, kits = self.rules, zip(cycle(self.our_kits), cycle(self.their_kits))
        for number, (ours, theirs) in zip(range(actors // 2), kits, strict=False):
            member = f'member = "Player {number % PLAYERS}"\n' if with_members else ""
            text += f'\n[[characters]]\nname = "Ours {number:03}"\n{member}{ours}'
            text += f'\n[[characters]]\nname = "Theirs {number:03}"\nnpc = true\n{theirs}'
        return text

    def second_turns(self, actors: int, count: int = 1) -> list[State]:
        """Closed turns with every action in. In the first, under dice of its own, the NPCs began to fight."""
        opening = Rehearsal(read_scenario(self.scenario(actors).encode())).opening()
        first, actions = replace(opening, turn=TurnMark(1, "closed")), {}
        for ours, order in zip(opening.party(), cycle(self.orders)):
            text = order.format(ours.name.replace("Ours", "Theirs"))
            move = read_move(opening, ours, text)
            assert move or "{}" not in order, f"“{text}” is no move in {self.name}."
            actions[ours.id] = Action(ours.id, text, move=move)
        fought = (fold(first, resolve(first, seeds_for(str(seed), 1), None)) for seed in range(count))
        return [replace(each, actions=actions, turn=TurnMark(2, "closed")) for each in fought]


def _with_tactics(kit: str, *tactics: str) -> list[str]:
    return [f'{kit}\ntactic = "{each}"' for each in tactics]


def _yard(distance: str) -> str:
    return f"""ruleset = "skirmish"
rooms = [{{ name = "Yard", kind = "hub", range = "{distance}" }}, {{ name = "Hall", from = "Yard" }}]"""


def _sword(roll: str, success: str) -> str:
    return f"""
[[entries]]
name = "Sword"
kind = "item"
aim = "foe"
{roll}
success = "{success}"
"""


_SOLDIER = """items = ["N13", "Patrol Armor"]
stats = { vitality = 3, bravery = 1, strength = 1, luck = -2, marksmanship = 0 }"""
_SQUAD = _with_tactics(_SOLDIER, "hold", "fire", "rush")
_HEARTS = 'stats = { str = 2, dex = 1, con = 2 }\nthen = ["max hp = 30", "hp = max"]'
_MONSTERS = _with_tactics(_HEARTS, "fight", "brawl", "snipe")
_AURAS = [
    f'{_HEARTS}\ntraits = ["Defender"]',
    f'{_HEARTS}\nconditions = ["crystal sanctuary"]',
    f'{_HEARTS}\ntraits = ["Armor Form"]',
]
_INNOVATIONS = """ruleset = "icrpg"
[[timers]]
name = "Shrapnel"
length = 2
then = ["party defends against 1d6 adding", "target +1 up to 18"]
"""
_HAZARDS = ["Sunders", "Corrodes", "Swarm down to 10", "Raises target to 18", "Disrupts CHA"]
_ICON = 'stats = { ps = 12, combat = 10, unarmed = 10 }\nitems = ["Tanto", "Vinyl jacket"]'
_HEALTH = '\n[[meters]]\nname = "health"\nmaximum = 20\nthresholds = { at = 0, condition = "unconscious" }\n'
_SWORDPLAY = _HEALTH + _sword('roll = "1d20"\nagainst = "10"', "target takes 1d8")
_ARMED = 'items = ["Sword"]'
_SWORDSMEN = _with_tactics(_ARMED, "sword anyone", "sword weakest")
_HEROES = [("Fighter", "Longsword"), ("Ranger", "Longbow"), ("Wizard", "Fire Bolt"), ("Rogue", "Rapier")]

FIREFIGHT = Battle("Skirmish, a firefight", _yard("medium"), [_SOLDIER], ["shoot {}"], _SQUAD)
BATTLES = (
    FIREFIGHT,
    Battle("Skirmish, a retreat under fire", _yard("medium"), [_SOLDIER], ["go Hall"], _SQUAD),
    Battle("Skirmish, an advance", _yard("long"), [_SOLDIER], ["shoot {}", "advance"], _SQUAD[2:]),
    Battle("ICRPG", 'ruleset = "icrpg"', [_HEARTS], ["attack {}"], _MONSTERS),
    Battle("ICRPG, with an aura on every hero", 'ruleset = "icrpg"', _AURAS, ["attack {}"], _MONSTERS),
    Battle(
        "ICRPG's innovations",
        _INNOVATIONS,
        [f'{_HEARTS}\nitems = ["Iron Shield"]'],
        ["attack {}"],
        [f'{_HEARTS}\ntraits = ["{each}"]\ntactic = "fight"' for each in _HAZARDS],
    ),
    Battle(
        "Forge",
        'ruleset = "forge"',
        [_ICON],
        ["attack {}"],
        _with_tactics(_ICON, "brawl", "unleash", "guard"),
    ),
    Battle("Karma", f'ruleset = "karma"{_SWORDPLAY}', [_ARMED], ["sword {}", "Hold the line"], _SWORDSMEN),
    Battle("Units", f'ruleset = "units"{_SWORDPLAY}', [_ARMED], ["sword {}", "Hold the line"], _SWORDSMEN),
    Battle("Free-form", f'ruleset = "freeform"{_SWORDPLAY}', [_ARMED], ["sword {}"], _SWORDSMEN),
    Battle(
        "Roll to Dodge",
        'ruleset = "freeform"\npreset = "Roll to Dodge"' + _sword("", "target rolls on Dodge"),
        [_ARMED],
        ["sword {}", "Swing from the chandelier"],
        _SWORDSMEN[:1],
    ),
    Battle(
        "Fifth Edition",
        'ruleset = "freeform"\npreset = "Fifth Edition"',
        [
            f'sheet = {{ class = "{calling}", level = 3 }}\nitems = ["{weapon}"]'
            for calling, weapon in _HEROES
        ],
        [f"{weapon} {{}}" for _, weapon in _HEROES],
        [f'like = "{each}"' for each in ("Orc", "Goblin", "Wolf", "Skeleton", "Ogre")],
    ),
    Battle(
        "Apocalypse",
        'ruleset = "freeform"\npreset = "Apocalypse"' + _sword("", "target takes 2"),
        ['stats = { hard = 1 }\nitems = ["Machete", "Patched Leathers"]'],
        ["fight {}", "threaten {}"],
        _SWORDSMEN,
    ),
    Battle(
        "Dark",
        'ruleset = "freeform"\npreset = "Dark"' + _sword('roll = "1d6"\nagainst = "4"', "target vigour -1"),
        [f"stats = {{ skirmish = 2, prowl = 1 }}\n{_ARMED}"],
        ["skirmish desperate pushing then resist with prowess", "sword {}"],
        _SWORDSMEN[:1],
    ),
)
