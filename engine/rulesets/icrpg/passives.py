"""The standing effects that an entry may have, and the moments that it may wait for."""

from collections.abc import Mapping

from engine.effects.standing import CORE_PASSIVES, Passive, moment
from engine.rulesets.icrpg.terms import DEFENSE, EFFORT_DICE, HARMS, STATS, ULTIMATE


def _number(meaning: str, words: tuple[str, ...] = ()) -> Passive:
    return Passive(meaning, words=words, needs_amount=True)


MOMENTS = {
    "on roll": "After any d20 check.",
    "on effort": "After rolling effort.",
    "on attack": "After an attack, hit or miss.",
    "on hit": "After an attempt or an attack succeeds.",
    "on attacked": "Before a foe's attack is rolled. The target is that foe.",
    "on missed": "After a foe's attack misses.",
    "on foe harmed": "After anyone hurts a foe.",
    "on approach": "When a foe comes CLOSE.",
    "on turn": "At the start of the character's own turn, even one that is passed.",
    "on move": "After moving.",
    "on find": "In the round after finding loot. Its “if” may name the loot's tags.",
    "on end": "Of a lasting effect, when its condition ends.",
    "on death": "On dying for good.",
    "on gain": "The first time that the character has the entry.",
    "on loss": "When the item is gone, and nobody else has it.",
}
PASSIVES: Mapping[str, Passive] = {
    **CORE_PASSIVES,
    "bonus": _number("Adds to stats, DEFENSE or effort.", (*STATS, DEFENSE, *EFFORT_DICE, ULTIMATE)),
    "stats become": _number("The stats that follow count as this, or else all six.", tuple(STATS)),
    "swap": Passive("Another stat may be rolled instead.", words=(*STATS, "any")),
    "share defense": Passive("May use the holder's DEFENSE."),
    "easy": Passive("The roll is EASY."),
    "hard": Passive("The roll is HARD."),
    "never easy": Passive("The roll cannot be EASY."),
    "never hard": Passive("The roll cannot be HARD."),
    "lower": _number("Lowers the TARGET. All such come to 3 at most."),
    "boost": _number("Adds a number or dice to the d20."),
    "sure": Passive("Succeeds with no roll."),
    "sure on": _number("This natural roll or more succeeds."),
    "only on": _number("Only this natural roll or more succeeds."),
    "enough": _number("This total succeeds, whatever the TARGET."),
    "critical": _number("This natural roll or more is a critical."),
    "no critical": Passive("Scores no criticals."),
    "aims": Passive("A ranged attack counts as aimed."),
    "effort": _number("Adds a number or dice to effort. That part may be of a kind, such as “fire”.", HARMS),
    "die": Passive("Effort is of at least this category.", words=tuple(EFFORT_DICE)),
    "dice": _number("So many more of the effort die."),
    "shots": _number("Effort is rolled for each of so many shots."),
    "volley": _number("Changes the number of shots, once it is known."),
    ULTIMATE: Passive("Effort adds the ULTIMATE d12."),
    "maximum": Passive("Effort dice show their highest faces."),
    "explode": Passive("A die on its highest face is rolled again and added, unless a d20 or a cost."),
    "sharp": Passive("The blow is not blunt."),
    "double": Passive("Damage is doubled."),
    "spare": Passive("At 0 HP an NPC is stunned, not killed, and a hero is stable."),
    "targets": _number(
        "Reaches up to so many on the target's side. In a “line”, those behind the target.", ("close", "line")
    ),
    "splash": Passive("Reaches all who are NEAR the target."),
    "reach": _number("Reaches so many bands: 1 is NEAR, 2 is FAR."),
    "speed": _number("Moves so many bands and still acts."),
    "bend space": Passive("What reaches NEAR reaches FAR."),
    "absorb": Passive("The effect's amount soaks up damage.", is_about_harm=True),
    "sacrifice": Passive("The item can be broken to stop a hit.", is_about_harm=True),
    "split": Passive("The effect's maker takes part of the damage.", is_about_harm=True),
    "intervene": Passive("Once a round, steps between a CLOSE ally and an attack."),
    "evade": Passive("Once a round, a DEX check escapes a hit."),
    "counters": Passive(
        "The entry is used at once against a foe's use. Success stops that, or turns it “back”.", ("back",)
    ),
    "unseen": Passive("Foes cannot single the character out."),
    "blind to maker": Passive("Cannot find the effect's maker."),
    "quiet": Passive("Attacking does not give one away. If “silent”, it alerts nobody.", ("silent",)),
    "seen by maker": Passive("Cannot hide from the effect's maker."),
    "elusive": Passive("Once one foe's search has failed, none finds the character in that round."),
    "no healing": Passive("Cannot be healed."),
    "no loot": Passive("Cannot gain loot."),
    "blinks": Passive("A move crosses no ground, and so sets off only a trap where it ends."),
    "floats": Passive("Sets off no trap or glyph."),
    "needs no crew": Passive("May fly a “capital” ship alone."),
    "shortcut": Passive("Halves the time for which the ship flies."),
    "draws on": Passive("Whoever is NEAR with one of these traits makes the user “powered”.", words=None),
    "must duel": Passive("Attacks only the effect's maker."),
    "free": Passive("The use takes no action: post it with “using”. Once a round."),
    "clubs": Passive("An empty gun serves as a melee weapon."),
    "never empty": Passive("The weapon does not run out."),
    "refuse": Passive("Forbids the action. The words that follow finish the sentence.", words=None),
    "capacity": _number("The most that an entry can store."),
    "slots": _number("More carried slots."),
    "slotless": Passive("Such loot takes no slot."),
    "all equipped": Passive("Carried loot works as if equipped."),
    "secure": Passive("Loot cannot be found or stolen."),
    **{name: moment(meaning) for name, meaning in MOMENTS.items()},
}
