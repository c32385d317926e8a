"""Effects that last: conditions with a maker, which end with the maker's turn, fall or scene."""

from collections.abc import Collection

from engine.consequence import ApplyCondition, StopTimer
from engine.effects.play import Play
from engine.effects.rules import rules_of
from engine.effects.running import run
from engine.effects.verbs.after import pending_on
from engine.names import name_key
from engine.rulesets.icrpg.holdings import mark_of
from engine.rulesets.icrpg.in_force import MAKER, STRENGTH, maker_of
from engine.rulesets.icrpg.terms import RESUMES
from engine.turn import Turn
from engine.world.character import Character
from engine.world.sifting import those
from engine.world.state import State

HAD_TURN, ON_TURN = "had a turn", "on turn"
# Tags of an entry whose condition stops actions; outlasts the scene; ends when its maker is hurt or casts
# again; or is on one character at a time.
STOPS, ENDURING, FRAGILE, SINGLE = "stops", "enduring", "fragile", "single"
# The tag of an entry whose condition is a thing done, which its maker need not keep up.
STAYS = "stays"


def tags_of(state: State, condition: str) -> Collection[str]:
    entry = rules_of(state).entries(state).get(name_key(condition))
    return entry.tags if entry else ()


def _works_on_turns(state: State, condition: str) -> bool:
    entry = rules_of(state).entries(state).get(name_key(condition))
    return entry is not None and any(each.verb == ON_TURN for each in entry.lasting)


def affect(
    turn: Turn, maker: Character, character: Character, name: str, rounds: int | None, strength: int = 0
) -> None:
    """It works at once. One that stops actions or works on each turn counts its bearer's turns."""
    tags, running = tags_of(turn.state, name), turn.running
    if SINGLE in tags:
        end_made_by(turn, maker, name=name_key(name))
    stops = STOPS in tags or any(each.name == name and each.stops for each in turn.ruleset.conditions)
    # The core starts a timed condition with the next round, which is right only if this one's turn is over.
    if (stops or _works_on_turns(turn.state, name)) and (HAD_TURN, character.id) not in turn.noted:
        turn.running = running - {character.scene}
    turn.do(ApplyCondition(character.id, name, rounds, stops=stops))
    turn.running = running
    if turn.sheet(character).has(name):
        turn.mark(character, mark_of(MAKER, name), maker.id)
        turn.mark(character, mark_of(STRENGTH, name), strength or None)


def forget(turn: Turn, character: Character, condition: str) -> None:
    for what in MAKER, STRENGTH:
        turn.mark(character, mark_of(what, condition), None)


def follow_end(turn: Turn, character: Character, condition: str) -> None:
    """Sets off the condition's own `on end`, which is no longer in force and so cannot be fired."""
    entry = rules_of(turn.state).entries(turn.state).get(name_key(condition))
    for rule in entry.lasting if entry else ():
        if entry and rule.verb == "on end":
            play = Play(turn, entry, character.id)
            if play.situation().holds(rule.when):
                run(play, rule.then)


def made_by(state: State, maker: Character) -> list[tuple[Character, str]]:
    return [
        (each, name)
        for each in those(state, _has_a_maker)
        if maker.id in each.marks.values()
        for name in each.conditions
        if maker_of(each, name) == maker.id
    ]


def _has_a_maker(state: State, character: Character) -> bool:
    return any(maker_of(character, name) is not None for name in character.conditions)


def end_made_by(turn: Turn, maker: Character, *, tag: str = "", name: str = "") -> None:
    """Those with this tag or name, or else all that are not final, and neither stay nor resume."""
    for character, each in made_by(turn.state, maker):
        tags = tags_of(turn.state, each)
        wanted = each == name if name else tag in tags if tag else {RESUMES, STAYS}.isdisjoint(tags)
        if wanted and not character.conditions[each].final:
            turn.lift(character, each)


def stop_spells(turn: Turn, caster: Character) -> None:
    """Stops the caster's spells that wait on a timer, such as an Arcane Bomb."""
    for timer in list(turn.state.timers.values()):
        due = pending_on(turn.state, timer.id)
        if due and due.user == caster.id and due.entry.kind == "spell":
            turn.do(StopTimer(timer.name))


def lapse(turn: Turn, maker: Character) -> None:
    """Ends what has run its rounds, which are counted in its maker's turns."""
    for character, name in made_by(turn.state, maker):
        condition = character.conditions[name]
        by_bearer = condition.stops or _works_on_turns(turn.state, name)
        if condition.rounds == 1 and not (condition.waiting or by_bearer or turn.state.in_free_play(maker)):
            turn.lift(character, name)
