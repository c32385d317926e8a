"""Builds a target from skills and an attribute, with every modifier itemised. The roll is never changed."""

from collections.abc import Iterable, Iterator

from engine.dice.outcome import Modifier
from engine.events.turn import Target
from engine.rulesets.forge import drink, pools, scene
from engine.rulesets.forge.asks import Ask
from engine.rulesets.forge.exertion import HURRIED, is_slower_than_a_walk, pace_of
from engine.rulesets.forge.options import FATIGUE, ROUNDING, chosen
from engine.rulesets.forge.scales import DIFFICULTY, DISTANCE, GLARE, LIGHT, PACE, SCALES, SPEED, to_ten
from engine.rulesets.forge.skills import POTLUCK, Skill, label, level, listed
from engine.rulesets.forge.standing import USING, standing
from engine.world.character import Character
from engine.world.state import State

# What kind of roll it is. An inward one, such as a power, owes nothing to the surroundings.
ATTACK, DEFENCE, INWARD = "attack", "defence", "inward"
REELING, VERTIGO_PENALTY, POTLUCK_SKILL = "reeling", "vertigo penalty", "potluck skill"
ROUNDED = "rounded to ten"
FURTIVE = frozenset({"stealth", "hide"})
_NEEDS_NO_LIGHT = FURTIVE | {"sound"}
_SPOILED_BY_VERTIGO = frozenset({"combat", "athletics", "stealth"})


def tags_of(ask: Ask) -> frozenset[str]:
    """What an entry's "if" may name: the kind of roll, and each tier of its skill."""
    return ask.tags.union(ask.skill.tiers if ask.skill else ())


def target_for(state: State, character: Character, ask: Ask, more: Iterable[Modifier] = ()) -> Target:
    tags = tags_of(ask)
    parts = [*_base(character, ask), *_surroundings(state, character, ask), *_shape(state, character, ask)]
    parts += [Modifier(each.entry.name, each.amount) for each in standing(state, character, "bonus", tags)]
    parts = [each for each in (*parts, *more) if each.amount]
    barring = standing(state, character, "zeroes", tags)
    barring += standing(state, character, "forbids", tags) if ask.skill else []
    if barring:
        parts.append(Modifier(barring[0].entry.name, -sum(each.amount for each in parts)))
    elif tags & FURTIVE and not is_slower_than_a_walk(state, character, ask.word(PACE)):
        parts.append(Modifier("moving too fast", -max(sum(each.amount for each in parts), 0)))
    if rounded := rounding(state, sum(each.amount for each in parts)):
        parts.append(Modifier(ROUNDED, rounded))
    is_bare = len(parts) == 1 and parts[0].amount == ask.number
    return Target(sum(each.amount for each in parts), "at_most", () if is_bare else tuple(parts))


def rounding(state: State, target: int) -> int:
    """What takes a target to the nearest ten, in a campaign that rounds."""
    return to_ten(target) - target if target > 0 and chosen(state, ROUNDING) != "nothing" else 0


def movement(state: State, character: Character, ask: Ask) -> Modifier:
    """Outside combat, standing and walking change nothing."""
    pace = ask.word(PACE) or pace_of(character)
    counts = pace in HURRIED or scene.in_combat(state, character) or ask.tags & {ATTACK, DEFENCE}
    return Modifier(pace, SCALES[PACE][pace] if counts else 0)


def is_improvising(character: Character, skill: Skill) -> bool:
    """Whether Potluck is already being kept up for this skill."""
    return character.has(USING + POTLUCK) and character.marks.get(POTLUCK_SKILL) == skill.name


def can_use(character: Character, tier: str) -> bool:
    """Whether the icon has this tier, or is keeping Potluck up in its place."""
    return bool(level(character, tier)) or is_improvising(character, listed(tier))


def _base(character: Character, ask: Ask) -> Iterator[Modifier]:
    skill = ask.skill
    if skill and (ask.potluck or is_improvising(character, skill)):
        skill = listed(POTLUCK)
    yield Modifier("base", ask.number or 0)
    yield from skill.parts(character) if skill else ()
    for attribute in ask.attributes or ([skill.attribute(character)] if skill else []):
        yield Modifier(label(attribute), character.stats[attribute])


def _surroundings(state: State, character: Character, ask: Ask) -> Iterator[Modifier]:
    """A step named with the action takes the place of the scene's on the same scale."""
    kinds = [] if INWARD in ask.tags else [DIFFICULTY]
    kinds += [LIGHT, GLARE] if kinds and _NEEDS_NO_LIGHT.isdisjoint(tags_of(ask)) else []
    kinds += [DISTANCE, SPEED] if ATTACK in ask.tags else []
    common = [step for kind in kinds if not ask.word(kind) for step in scene.steps(state, character, kind)]
    steps = [each for each in (*ask.steps, *common) if each.kind != PACE]
    yield from (each.modifier for each in steps)
    if darkness := sum(each.amount for each in steps if each.kind == LIGHT):
        for each in standing(state, character, "ignores darkness")[:1]:
            yield Modifier(each.entry.name, -darkness)
    yield movement(state, character, ask)


def _shape(state: State, character: Character, ask: Ask) -> Iterator[Modifier]:
    yield Modifier("drink", -drink.penalty(character, ask.free.drinks))
    yield Modifier("fatigue", int(chosen(state, FATIGUE)) * pools.is_tired(character))
    if character.has(REELING) and tags_of(ask) & _SPOILED_BY_VERTIGO:
        yield Modifier("Vertigo", -int(character.marks.get(VERTIGO_PENALTY, 0)))
    yield from character.modifiers
