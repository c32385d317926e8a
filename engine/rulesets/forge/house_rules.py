"""Where Turnpost departs from the book, settles a contradiction in it, or stands in for its lost chapters."""

from engine.ruleset.house_rule import HouseRule

POINTS = HouseRule(
    "Moving points",
    "The book's templates are fixed. You may move points among the attributes and among the skills, keeping "
    "each total, and name Narrowed and Specific tiers of your own.",
)
TONGUE = HouseRule(
    "Native tongue", "A template's Speak English may be in any other tongue of the book's list instead."
)
CREDITS = HouseRule(
    "Starting credits",
    "They are rolled as you join, so the form lets you spend only the least that they can come to. Dress "
    "shoes and a business skirt, which the book does not price, go by sneakers and a dress skirt.",
)
MISPRINTS = HouseRule(
    "Misprints",
    "The formula wins over three printed totals: a Psycho's Meta is 90, and a Savant's Combat and Speaking "
    "targets are 25 and 45. Where a template and a skill's entry name different attributes, the template's "
    "is used, but EMT goes by MS. Bushido is a Narrowed tier of Etiquette. Dementia reaches a foot for "
    "each 10 points, as in its example, and not a metre for each 3.",
)
ROUNDING = HouseRule(
    "Rounding",
    "The book says to round to the nearest ten, yet prints targets such as 45. Fractions round down, and "
    "nothing is rounded to ten unless the campaign chooses it.",
    "forge_rounding",
)
SURROUNDINGS = HouseRule(
    "Surroundings",
    "The scene's light does not touch Sound, Stealth or Hide, and nothing of the scene's touches a power's "
    "roll or a mental defence. Outside combat, standing and walking change no target.",
)
PACE = HouseRule(
    "Pace",
    "Speed is the pace of combat, and a run is double. An evasive run costs 2 Vitality, like any other. An "
    "attack counts both sides' paces, and a defence only the defender's.",
)
REACH = HouseRule(
    "Reach",
    "A blow or a treatment reaches as far as you move in that round, and gets no bonus for closing. A victim "
    "in the same room is within a power's reach unless the scene or the move gives a greater distance.",
)
ORDER = HouseRule("Order of action", "A tie in Vitality goes to the higher PA, and then to a d100.")
TIES = HouseRule(
    "Ties", "A tied contest goes to the reactor. A seeker counts as the reactor.", "forge_contest_tie"
)
DEFENCE = HouseRule(
    "Defence",
    "You defend for free against each attack that you know of, unless you are asleep or cannot act. A "
    "success with the lower roll comes off the attacker's roll.",
    "forge_partial_defence",
)
DAMAGE = HouseRule(
    "Damage",
    "The book stops before damage, so it follows the publisher's later rules: the tens digit times the "
    "multiplier. Here it is the margin's tens that count, and 100 is ten of them.",
)
ARMOUR = HouseRule(
    "Armour",
    "It adds up and wears as in the publisher's later rules. Outer pieces go first, a piece is lost at 0, "
    "and none stops a fall or poison. Boots cover the feet, a corset the torso, a jacket the arms too, and "
    "a cloak or trenchcoat the legs too.",
)
FIGHTS = HouseRule(
    "Fights",
    "An attack puts everyone there in combat, until no foe is left standing in sight or three rounds pass "
    "with no attack.",
)
FATIGUE = HouseRule(
    "Fatigue",
    "Each attack, defence or tumble costs 1 Vitality. At a quarter of Vitality or less every target is −20, "
    "and at 0 you collapse until you have 1.",
    "forge_fatigue_penalty",
)
DYING = HouseRule(
    "Dying",
    "The book has you dead at 0 Trauma, yet lets an EMT treat those below it. At 0 you are unconscious, your "
    "powers end and you lose 1 a round. Death comes at −PE, and the GM confirms that of a player's icon.",
    "forge_death",
)
REGAIN = HouseRule(
    "Regain",
    "Outside combat you get back 1 Vitality a minute and 10 Meta an hour, and eight hours of sleep fill "
    "both. Trauma comes back at PE ÷ 10 a day, at least 1. A loss restarts that pool's count.",
    "forge_regain_rates",
)
LOADS = HouseRule(
    "Loads",
    "The book prices overload by the pound “or 2 kilograms”. Here it is by the pound or half kilogram.",
)
DRINK = HouseRule("Drink", "A drink wears off in an hour, which is 600 rounds and not the printed 360.")
POWER_COSTS = HouseRule(
    "Power costs",
    "A power's Meta is spent even if its roll fails. It lasts as many units as its own tier, counting the "
    "one in which it starts. Different powers stack, a repeat replaces, and sleep ends all but Berserk and "
    "Grep.",
)
POOLS = HouseRule(
    "Pools",
    "A pool moves by as much as its maximum does, both ways. So Berserk gives some Meta back, and what Lupin "
    "or Rhino added is taken off again when it ends.",
)
ENHANCING = HouseRule(
    "Enhancing",
    "Chan and Franken last their tier in rounds, as the rule for all enhancements says, and not the tenth of "
    "it that their own entries give.",
    "forge_enhance_rounds",
)
BOOST = HouseRule(
    "Boost", "It takes a roll, and lasts no more units than its tier, as the rule for all savoirs says."
)
IGNORANCE = HouseRule(
    "Ignorance", "It is a free roll against each hit, after armour, and cancels as much as it can."
)
POTLUCK = HouseRule(
    "Potluck", "Your Potluck target takes the place of the skill's, and that one roll gives its effect."
)
CHANGING_SHAPE = HouseRule(
    "Changing shape",
    "What a change makes you drop stays on your sheet. Messermode is at least ×1, Lupin's “.3” claws and "
    "“.2” fangs are ×3 and ×2, and locks are picked with Subterfuge.",
)
POWERCYCLE = HouseRule(
    "Powercycle", "Each toggle after the first costs 1 Meta, and leaving the room lets go of the device."
)
VERTIGO = HouseRule(
    "Vertigo",
    "A failed defence takes the Savant's whole roll, and two Savants' margins add up. It ends if the Savant "
    "cannot act.",
)
TREATMENT = HouseRule(
    "Treatment",
    "It heals nothing if the medic makes another move that takes the round or cannot act, if the patient "
    "attacks, or if either runs or leaves. Defending does not break it off. A treatment that fails or is "
    "broken off still uses up the day or the week. EMT heals at least 1, and a First Aid Kit serves for it.",
)
ACROBATICS = HouseRule(
    "Acrobatics", "It is a free roll, which helps one defence in a round and any fall or throw."
)
SECOND_WIND = HouseRule(
    "Second wind", "Running gives Vitality back once between rests, and never past the maximum."
)
CONCEALMENT = HouseRule(
    "Concealment",
    "Foes cannot aim at you, or defend against your next attack, until a seeker finds you. Whoever is found "
    "is found by all.",
)
IMPROVEMENT = HouseRule(
    "Improvement",
    "A level costs its new score in Improvement Points, as in the publisher's later rules. A new tier starts "
    "at 1, only the GM changes attributes, and Influence has no effect of its own.",
)
