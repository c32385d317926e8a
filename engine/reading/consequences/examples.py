"""A sample of each kind of consequence, for the forms that take them."""

from engine.ruleset import Ruleset

# A line, and what it does.
EXAMPLES = (
    ("Guard health -1d6", "Changes a meter or a stat. The sign covers the whole roll."),
    ("Ash health = 10", "Sets a meter or a stat."),
    ("Ash max health = 12", "Sets a meter's maximum."),
    ("Ash stat luck = 2", "Sets a stat, adding it if it is new."),
    ("party health +2", "“party” is the players' characters. “self”, or no name, is whoever acts."),
    ("Ash is stunned for 2", "Applies a condition for so many rounds, or with no “for”, until removed."),
    ("Ash is blessed for 1d4 (+1)", "An effect that modifies rolls."),
    ("Ash is asleep (cannot act)", "A condition that stops actions."),
    ("Ash is not stunned", "Removes a condition."),
    ("Ash gains 2 Rope", "Gives items. “loses” takes them."),
    ("Ash loses 5 money", "Takes money. “gains” gives it."),
    ("Ash gives 1 Rope to Guard", "Hands over items or money."),
    ("Ash trait Lucky +1", "Adds a trait. End with “when applied” if it is not always on."),
    ("Ash loses trait Lucky", "Removes a trait."),
    ("Ash moves to Hall", "Moves someone to any room, whatever the doors."),
    ("Ash rolls on Loot", "Rolls on one of your tables. “roll on Loot” needs nobody to roll."),
    ("hide Guard", "Hides an NPC. “reveal” shows it."),
    ("reveal room Hall to Ash", "Puts a room on someone's map; with no “to”, on the party's."),
    ("reveal door Yard to Hall for Ash", "Shows a secret door; with no “for”, to the party."),
    ("lock Yard to Hall", "Locks a door. “unlock” opens it."),
    ("noise 2 in Hall", "A noise that carries so many rooms."),
    ("timer Bomb starts 1d4 hidden then party health -3 & noise 3 in Hall", "Also “repeating” and “turns”."),
    ("timer Bomb +1", "Delays a timer. A minus hastens it."),
    ("reveal timer Bomb", "Shows a timer. “hide” hides it."),
    ("timer Bomb stops", "Ends a timer without firing it."),
    ("time passes 3", "Runs upkeep so many times. Add “in SCENE” for one scene."),
    ("two hours go by", "The same for any length of time. A condition or a timer may last “2 hours” too."),
    ("scene guards = 1d4", "Sets a number that the scene keeps in view. “scene guards -1” changes it."),
    ("stage Ambush begins", "Begins a prepared stage when the turn ends."),
    ("the adventure is lost", "Finishes the campaign. It may also be “won”."),
    ("Guard is stunned for 1 if Guard is wet, not self cursed", "“if” may name a condition or a trait."),
    ("foes are dazed for 1", "“allies”, “foes” and “others” are those of whoever acts, or of “Ash's foes”."),
)
# What only an entry has to go on.
ENTRY_EXAMPLES = (
    ("target hp -1d8+@str", "“target” is whoever it is used on."),
    ("target is stunned for 1 if total>=18", "“if” may compare total, natural, margin, dealt and amount."),
)


def examples_for(ruleset: Ruleset) -> tuple[tuple[str, str], ...]:
    verbs = (verb.examples or ((f"Ash {verb.name}", verb.help),) for verb in ruleset.verbs.values())
    return (*EXAMPLES, *(each for examples in verbs for each in examples))


def entry_examples_for(ruleset: Ruleset) -> tuple[tuple[str, str], ...]:
    passives = ((name, each.help) for name, each in ruleset.effects.passives.items())
    return (*ENTRY_EXAMPLES, *examples_for(ruleset), *passives)
