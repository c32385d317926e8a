"""What the status block says of a character, beside its HP and conditions."""

from collections.abc import Iterator

from engine.english import plural, signed
from engine.rulesets.icrpg import (
    advancement,
    belongings,
    book_lists,
    dying,
    holdings,
    ranges,
    target,
    unspent,
    worlds,
)
from engine.rulesets.icrpg.in_force import STRENGTH, IcrpgPassives
from engine.rulesets.icrpg.terms import DEFENSE, HERO_COIN, STATS, TARGET
from engine.world.character import Character
from engine.world.state import State


def figures_of(state: State, character: Character) -> dict[str, int]:
    if ranges.is_task(character):
        return {}
    figures = {DEFENSE: IcrpgPassives(state, character).defense()}
    return figures if character.is_npc else {**figures, "hero coin": character.items.get(HERO_COIN, 0)}


def particulars_of(state: State, character: Character) -> dict[str, str]:
    life = holdings.entry_named(state, character.details.get(holdings.LIFE_FORM, ""))
    world = book_lists.world_of(character.details.get(holdings.TYPE, ""))
    known = {} if character.is_npc else worlds.KNOWN.get(world, {})
    lines = {
        "world": world,
        **({life.name: life.text} if life else {}),
        "slots": "" if character.is_npc else advancement.slots_in_words(IcrpgPassives(state, character)),
        **known,
    }
    return {name: text for name, text in lines.items() if text}


def note_on(state: State, character: Character, name: str) -> str:
    if name == HERO_COIN:
        return "Add “reroll if I miss” or “add a d12” to an action, or give it to someone."
    entry = holdings.entry_named(state, name)
    return " ".join(
        [
            *(["Carried, not equipped."] if belongings.is_stowed(character, name) else []),
            *([entry.text] if entry else []),
        ]
    )


def stance_of(state: State, character: Character) -> dict[str, str]:
    return dict(_stance(state, character))


def _stance(state: State, character: Character) -> Iterator[tuple[str, str]]:
    passives = IcrpgPassives(state, character)
    if not character.is_npc:
        yield TARGET, str(target.target_for(passives).number)
    # Only the party is counted, because whoever reads this may not know of every NPC.
    others = [each for each in state.party() if each.id != character.id and each.room == character.room]
    if character.is_npc and any(ranges.distance(character, each) for each in others):
        bands = sorted((ranges.distance(character, each), each.name) for each in others)
        yield "range", ", ".join(f"{ranges.band(steps)} {name}" for steps, name in bands)
    if dying.MIRACLES_LEFT in character.marks:
        yield "dying", f"{plural(int(character.marks[dying.MIRACLES_LEFT]), 'roll')} left"
    for stat in STATS:
        if passives.stat(stat) != character.stats[stat]:
            yield f"{stat} now", signed(passives.stat(stat))
    for entry in holdings.held(state, character):
        if holdings.is_empty(character, entry):
            yield entry.name, "spent" if "uses" in entry.figures else "empty"
        elif count := holdings.stored(character, entry):
            left = holdings.uses_left(character, entry)
            yield entry.name, f"{count} stored" if left is None else f"{left} left"
    for name in character.conditions:
        if strength := character.marks.get(holdings.mark_of(STRENGTH, name)):
            yield name, str(strength)
    if due := (["starting picks"] if unspent.picks_due(character) else []) + advancement.picks_due(character):
        yield "to choose", ", ".join(due)
