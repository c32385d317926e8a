"""The book's scales of modifiers, by the words that name their steps."""

DIFFICULTY, AIM, PACE, DISTANCE, SPEED, LIGHT, GLARE = KINDS = (
    "difficulty",
    "aim",
    "pace",
    "distance",
    "speed",
    "light",
    "glare",
)
TORSO, NORMAL, STILL = "torso", "normal", "still"
# For each part of the body, the penalty and the area whose armour counts.
PARTS = {
    TORSO: (0, TORSO),
    "arm": (-20, "arms"),
    "leg": (-20, "legs"),
    "head": (-20, "head"),
    "hand": (-40, "hands"),
    "foot": (-40, "feet"),
    "face": (-40, "head"),
    "eye": (-60, "head"),
    "finger": (-60, "hands"),
    "toe": (-60, "feet"),
    "pupil": (-80, "head"),
    "nail": (-80, "hands"),
    "absurd": (-100, "nowhere"),
}
SCALES: dict[str, dict[str, int]] = {
    DIFFICULTY: {
        "impossible": -100,
        "highly difficult": -80,
        "difficult": -60,
        "challenging": -40,
        "tricky": -20,
        "ordinary": 0,
        "easy": 20,
        "very easy": 40,
        "obvious": 60,
        "simplistic": 80,
        "child's play": 100,
    },
    AIM: {part: penalty for part, (penalty, _) in PARTS.items()},
    PACE: {STILL: 40, "walking": 20, NORMAL: 0, "running": -20, "evasive": -40},
    DISTANCE: {
        "suicide": 100,
        "restrained": 80,
        "grappling": 60,
        "touching": 40,
        "point blank": 20,
        "near": 0,
        "medium range": -20,
        "long range": -40,
        "extended range": -60,
        "extreme range": -80,
        "insane range": -100,
    },
    LIGHT: {"daylight": 0, "poor light": -20, "low light": -40, "dusk": -60, "twilight": -80, "dark": -100},
    GLARE: {"no glare": 0, "bright": -20, "halogen": -40, "intense": -60, "painful": -80, "blinding": -100},
}
OTHER_WORDS = {
    "child play": "child's play",
    "childs play": "child's play",
    **{f"{part}s": part for part in ("arm", "leg", "hand", "eye", "finger", "toe")},
    "feet": "foot",
    "fingernail": "nail",
    "standing still": STILL,
    "walk": "walking",
    "run": "running",
    "evading": "evasive",
    "combat pace": NORMAL,
    **{each: f"{each} range" for each in ("medium", "long", "extended", "extreme", "insane")},
    "poor": "poor light",
    "low": "low light",
    "darkness": "dark",
    "strobes": "bright",
}
YARDS_IN_A_STEP = 25
_SPEED_BANDS = (15, 25, 45, 75, 95)


def to_ten(number: int) -> int:
    """The nearest ten, 5 going up."""
    return (number + 5) // 10 * 10


def for_yards(yards: int) -> int:
    return -20 * min(max(yards - 1, 0) // YARDS_IN_A_STEP, 5)


def for_speed(mph: int, *, closing: bool) -> int:
    return (20 if closing else -20) * sum(mph >= band for band in _SPEED_BANDS)


LB, KG = "lb", "kg"
UNITS = {
    **dict.fromkeys([LB, "lbs", "pound", "pounds"], LB),
    **dict.fromkeys([KG, "kgs", "kilo", "kilos", "kilogram", "kilograms"], KG),
}
