"""What begins and ends with a character's turn, with a round, and with a scene."""

from collections.abc import Sequence

from engine.mechanics import scene_values
from engine.rulesets.icrpg import belongings, dying, holdings, lasting, triggers
from engine.rulesets.icrpg.circumstances import HARMED_BY
from engine.rulesets.icrpg.edges import maker_of
from engine.rulesets.icrpg.effects import CAST
from engine.rulesets.icrpg.target import TARGET, USUAL_TARGET
from engine.rulesets.icrpg.terms import DYING, HP, STABLE
from engine.state import Character, State
from engine.turn import Turn

SETTING = "setting"


def setting_of(state: State, character: Character) -> str:
    """A scene ends for a character who changes room or scene, and when the GM renames the scene."""
    scene = state.scene(character.scene)
    return f"{scene.id} {character.room} {scene.name}"


def take_stock(turn: Turn, character: Character) -> None:
    """Catches up with whatever the GM has done since the last turn."""
    sheet = turn.sheet(character)
    if TARGET not in turn.state.scene(sheet.scene).values:
        scene_values.keep(turn, sheet.scene, TARGET, USUAL_TARGET)
    # Behind the screen, because it names a room and a scene that not everyone may know of.
    before, setting = turn.state.recall(sheet.id, SETTING), setting_of(turn.state, sheet)
    if before != setting:
        turn.remember(sheet.id, SETTING, setting)
        if before is not None:
            end_scene(turn, sheet)
    belongings.settle(turn, sheet)


def begin_turn(turn: Turn, character: Character) -> None:
    take_stock(turn, character)
    turn.noted.add((lasting.HAD_TURN, character.id))
    if turn.sheet(character).has(DYING) and character.scene in turn.running:
        dying.take_dying_turn(turn, turn.sheet(character))


def end_round(turn: Turn, present: Sequence[Character]) -> None:
    for character in present:
        take_stock(turn, character)
        lasting.lapse(turn, character)
    for character in present:
        if not turn.sheet(character).is_out:
            triggers.fire(turn, "on round", character, tags=[CAST] * ((CAST, character.id) in turn.noted))


def end_scene(turn: Turn, character: Character) -> None:
    """The stable wake. Weapons, counts and effects go back as they were, unless they are enduring."""
    sheet = turn.sheet(character)
    for name, condition in sheet.conditions.items():
        passing = maker_of(sheet, name) is not None and lasting.ENDURING not in lasting.tags_of(
            turn.state, name
        )
        if passing and not condition.final:
            turn.lift(sheet, name)
    for mark in sheet.marks:
        what, _, name = mark.partition(":")
        counted = what in (holdings.STORED, holdings.EMPTY) and lasting.ENDURING not in lasting.tags_of(
            turn.state, name
        )
        if counted or what == HARMED_BY or what.startswith(f"{triggers.MET} "):
            turn.mark(sheet, mark, None)
    if sheet.has(STABLE):
        turn.change(sheet, HP, 1)
