"""What Karma decides where its post is silent."""

from engine.ruleset.house_rule import HouseRule

WHO_POSTS = HouseRule("Who posts the turn", "Any member may. The first to claim it has it.", "open_turns")
FIRST_PRICE = HouseRule(
    "The first price", "Before the first turn, and after one with no actions, an action costs 1."
)
LEDGER = HouseRule(
    "Whose karma",
    "The site keeps it for you, as an exact fraction. It is the member's, across all their characters.",
)
PAYING = HouseRule(
    "When it is paid",
    "An action is paid for when the turn is published, and once however often it was amended. A pass, a "
    "withdrawn or skipped action, and an NPC's are free, and do not count towards the next price.",
)
AUTOPILOT = HouseRule("Autopilot", "A turn that publishes itself earns nobody anything.")
CHEATING = HouseRule(
    "Cheating", "A member may set their own karma at any time, and the leaderboard marks it.", "karma_cheats"
)
ACTIONS = HouseRule(
    "Actions", "They are free text, narrated by whoever posts the turn, with a d6 each.", "action_die"
)
