"""What Units decides where its post is silent."""

from engine.ruleset.house_rule import HouseRule

THE_ROLL = HouseRule(
    "The roll",
    "A task rolls d100, and at or under the chance is a failure. The GM may rule a task safe, or treat a "
    "claim of Purpose as a plain task on the same roll.",
)
FREE_TEXT = HouseRule("Free text", "It is a risky task until the GM rules otherwise.")
TRAITS = HouseRule(
    "Traits and influences",
    "Each is a named change to the chance of failure, in percentage points, that is always on or waits for "
    "the GM. The chance stays within 0 to 100.",
)
REACHING_TEN = HouseRule("Reaching 10", "The power that gets there still works. Strain stops at 10.")
SHUTDOWN = HouseRule(
    "Shutdown",
    "The unit loses its next 3 turns, and is back with 0 strain at the end of the last.",
    "shutdown_turns",
)
RECOVERY = HouseRule(
    "Recovery",
    "Strain does not fade, unless the GM sets how much goes in each turn with no Soul Power.",
    "strain_recovery",
)
TELEPATHY = HouseRule(
    "Telepathy",
    "It is private to its recipients and the GM, and costs neither strain nor the action. A unit that is "
    "shut down cannot send it.",
)
