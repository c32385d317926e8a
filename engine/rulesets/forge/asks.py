"""A target as it is typed: a number, or attributes and a skill, with modifiers."""

import re
from collections.abc import Collection
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from engine.dice.outcome import Modifier
from engine.names import name_key
from engine.refusal import Refusal
from engine.rulesets.forge import scales
from engine.rulesets.forge.scales import AIM, DISTANCE, LB, OTHER_WORDS, PACE, SCALES, SPEED, UNITS
from engine.rulesets.forge.skills import ATTRIBUTES, BROAD_OF, POTLUCK, POWERS, SPEAK, Skill, skill_named
from engine.world.move import Move
from engine.world.state import State

# Words that say what is worked on: a lock, one that takes no key or card, and a device that is touched.
LOCK, KEYLESS, WIRED = "lock", "keyless", "wired"
_TAG_WORDS = {
    **dict.fromkeys([LOCK, "locks", "lockpicking", "cardkey"], frozenset({LOCK})),
    **dict.fromkeys([KEYLESS, "keypad", "retinal"], frozenset({LOCK, KEYLESS})),
    **dict.fromkeys([WIRED, "by wire"], frozenset({WIRED})),
}
NUMBER = "modifier"
_KIND_OF = {word: kind for kind, scale in SCALES.items() for word in scale}
_ATTRIBUTE_NAMES = {name.lower(): short for short, name in ATTRIBUTES.items()} | {a: a for a in ATTRIBUTES}
_SMALL = frozenset({*"+%,:", "and", "with", "in", "at", "the", "a", "aim", "aiming", "mph", "while", "under"})
_TOKEN = re.compile(r"[-+]?[0-9]{1,4}(?![0-9])|[^\W\d_]+(?:'s)?|\S")
_YARDS_IN = {"yards": 3, "yard": 3, "yd": 3, "metres": 3, "meters": 3, "m": 3, "feet": 1, "ft": 1}
_DRAW = re.compile(r"\bdraw (?:(?:the|my|an?) )?(?!and\b)(.+?)(?= and\b|$)")
_STOW_WORDS = ("sheathe", "sheath", "holster", "put away")
_STOW = re.compile(rf"\b(?:{'|'.join(_STOW_WORDS)}) (?:(?:the|my|an?) )?(?!and\b)(.+?)(?= and\b|$)")
_DATA = re.compile(r"\b([0-9]{1,7}) ?(kb|kilobytes|mb|megabytes)\b")
# Drawing this empties the hand.
_NOTHING = "fist"
_BURDENS = {"carry": "load", "press": "press"}
VOCABULARY = (*ATTRIBUTES, *(each.replace("_", " ") for each in BROAD_OF), *_KIND_OF, *OTHER_WORDS, LOCK)


class Step(Struct, frozen=True):
    """A step on one of the scales. `feet` is the least distance that it stands for."""

    kind: str
    word: str
    amount: int
    feet: int = 0

    @property
    def modifier(self) -> Modifier:
        return Modifier(f"aiming at the {self.word}" if self.kind == AIM else self.word, self.amount)


class FreeActs(Struct, frozen=True):
    """What takes no roll, and so is done for free before the move."""

    # Powers to let go of.
    stops: tuple[str, ...] = ()
    drinks: int = 0
    # A load or a press, each with its weight and unit.
    burdens: tuple[tuple[str, int, str], ...] = ()
    # A weapon's name, as typed.
    draws: str | None = None
    # One to keep up.
    pace: str | None = None
    # The name of a weapon to put away, as typed.
    stows: str | None = None

    def then(self, more: "FreeActs") -> "FreeActs":
        """One weapon is put away before another is drawn, in whichever order they are named."""
        return FreeActs(
            self.stops + more.stops,
            self.drinks + more.drinks,
            self.burdens + more.burdens,
            (self.draws or _NOTHING) if more.draws == _NOTHING else (more.draws or self.draws),
            more.pace or self.pace,
            more.stows or self.stows,
        )


class Ask(Struct, frozen=True):
    """An attribute named beside a skill takes the place of the skill's own."""

    number: int | None = None
    attributes: tuple[str, ...] = ()
    skill: Skill | None = None
    steps: tuple[Step, ...] = ()
    # Potluck stands in for the skill.
    potluck: bool = False
    tags: frozenset[str] = frozenset()
    free: FreeActs = FreeActs()
    # How much data there is to search.
    kilobytes: int = 0

    @property
    def has_base(self) -> bool:
        return self.number is not None or bool(self.attributes) or self.skill is not None

    def word(self, kind: str) -> str | None:
        kept = self.free.pace if kind == PACE else None
        return next((each.word for each in reversed(self.steps) if each.kind == kind), kept)

    def of(self, skill: Skill, *tags: str) -> "Ask":
        return replace(self, skill=skill, tags=self.tags.union(tags))


def read_target(state: State, text: str) -> Ask | None:
    own = frozenset(stat for each in state.characters.values() for stat in each.stats if "_" in stat)
    ask = _read(text, own)
    if ask and ask.potluck and ask.skill is None and ask.number is None:
        return replace(ask, skill=skill_named(POTLUCK), potluck=False)
    if ask and not ask.has_base and ask.word(NUMBER):
        return replace(ask, number=0)
    return ask if ask and ask.has_base else None


def read_modifiers(text: str) -> Ask | None:
    """Words and signed numbers, with nothing to roll against."""
    ask = _read(text, None)
    return ask if ask != Ask() else None


def modifiers_in(move: Move) -> Ask:
    words = (str(move.arguments.get(name, "")) for name in (AIM, PACE, "modifiers", "also"))
    return read_modifiers(" ".join(words)) or Ask()


def target_in(state: State, move: Move, name: str = "target") -> Ask:
    """With the move's modifiers, if it is the actor's own."""
    ask, more = read_target(state, str(move.arguments[name])), modifiers_in(move)
    if ask is None:
        raise Refusal(f"“{move.arguments[name]}” is not a target. Write one like “45” or “melee + PA -20”.")
    if name != "target":
        return ask
    ask = replace(ask, steps=ask.steps + more.steps, free=ask.free.then(more.free))
    return replace(ask, potluck=ask.potluck or more.potluck, tags=ask.tags | more.tags)


def in_kilobytes(size: int, unit: str) -> int:
    return size * 1024 if unit.lower().startswith("m") else size


@lru_cache(maxsize=2048)
def _read(text: str, own: frozenset[str] | None) -> Ask | None:
    """`own` are the tiers that someone has named, or None where only modifiers may stand."""
    text = name_key(text).replace("−", "-").replace("plus ", "+").replace("minus ", "-")
    ask = Ask(free=FreeActs(draws=next(reversed(_DRAW.findall(text)), None)))
    text = _DRAW.sub("", text)
    if (stowed := _STOW.search(text)) and _read(stowed[1], None) is None:
        ask = replace(ask, free=ask.free.then(FreeActs(draws=_NOTHING, stows=stowed[1])))
        text = text.replace(stowed[0], "", 1)
    if data := _DATA.search(text):
        ask = replace(ask, kilobytes=in_kilobytes(int(data[1]), data[2]))
        text = text.replace(data[0], "", 1)
    words = _TOKEN.findall(re.sub(r"(?<=[a-z])-(?=[a-z])", " ", re.sub(r"([-+]) (?=[0-9])", r"\1", text)))
    while words:
        if words[0] in _SMALL:
            del words[0]
            continue
        spans = ((size, _with(ask, words[:size], own)) for size in range(min(len(words), 4), 0, -1))
        size, more = next(((size, each) for size, each in spans if each is not None), (0, None))
        if more is None:
            return None
        ask, words = more, words[size:]
    return ask


def _with(ask: Ask, words: list[str], own: Collection[str] | None) -> Ask | None:
    """The ask with one more term, if these words are one."""
    term = " ".join(words)
    if term == POTLUCK:
        return replace(ask, potluck=True)
    if term in _TAG_WORDS:
        return replace(ask, tags=ask.tags | _TAG_WORDS[term])
    if act := _free_act(term):
        return replace(ask, free=ask.free.then(act))
    if own is not None:
        if term in _ATTRIBUTE_NAMES:
            return replace(ask, attributes=(*ask.attributes, _ATTRIBUTE_NAMES[term]))
        if term.isdecimal() and not ask.has_base:
            return replace(ask, number=int(term))
        if skill := _narrower(ask, words, own):
            return replace(ask, skill=skill)
    step = _step(term)
    return replace(ask, steps=(*ask.steps, step)) if step else None


def _free_act(term: str) -> FreeActs | None:
    verb, _, rest = term.partition(" ")
    if verb in ("stop", "stopping") and BROAD_OF.get(rest) in POWERS:
        return FreeActs(stops=(rest,))
    if verb == "drink" and re.fullmatch(r"([1-9][0-9]*)?", rest):
        return FreeActs(drinks=int(rest or 1))
    if verb in ("move", "pace") and (pace := OTHER_WORDS.get(rest, rest)) in SCALES[PACE]:
        return FreeActs(pace=pace)
    if verb in _BURDENS and (said := re.fullmatch(rf"([0-9]+)(?: ({'|'.join(UNITS)}))?", rest)):
        return FreeActs(burdens=((_BURDENS[verb], int(said[1]), UNITS[said[2] or LB]),))
    return FreeActs(draws=_NOTHING) if term in _STOW_WORDS else None


def _narrower(ask: Ask, words: list[str], own: Collection[str]) -> Skill | None:
    """The tiers of one skill may be named together, in any order."""
    skill = skill_named(" ".join(words))
    is_tongue = len(words) == 2 and words[0] == SPEAK
    if skill is None or not (skill.name in BROAD_OF or skill.name in own or is_tongue):
        return None
    # After anything else, "running" is how one moves.
    if words == ["running"] and ask.has_base and not (ask.skill and ask.skill.broad == skill.broad):
        return skill if ask.attributes == ("pe",) and not ask.skill else None
    if ask.skill is None or ask.skill.name in skill.tiers:
        return skill
    return ask.skill if skill.name in ask.skill.tiers else None


def _step(term: str) -> Step | None:
    word = OTHER_WORDS.get(term, term)
    if kind := _KIND_OF.get(word):
        amount = SCALES[kind][word]
        beyond = -amount // 20 * scales.YARDS_IN_A_STEP if kind == DISTANCE else 0
        return Step(kind, word, amount, 3 * (beyond + 1) if beyond > 0 else 0)
    if re.fullmatch(r"[-+][0-9]+", term):
        return Step(NUMBER, NUMBER, int(term))
    if (said := re.fullmatch(r"([0-9]+) (\w+)", term)) and said[2] in _YARDS_IN:
        feet = int(said[1]) * _YARDS_IN[said[2]]
        return Step(DISTANCE, term, scales.for_yards(-(-feet // 3)), feet)
    if said := re.fullmatch(r"(closing|leaving)(?: at)? ([0-9]+)( kph)?", term):
        mph = int(said[2]) * 5 // 8 if said[3] else int(said[2])
        return Step(SPEED, f"{said[1]} at {mph} mph", scales.for_speed(mph, closing=said[1] == "closing"))
    return None
