"""What begins and ends with a character's turn, with a round, and with a scene."""

from collections.abc import Sequence

from engine.effects import triggers
from engine.mechanics import scene_values
from engine.names import name_key
from engine.rulesets.icrpg import belongings, checks, dying, finds, holdings, house_rules, lasting, snares
from engine.rulesets.icrpg.circumstances import HARMED_BY
from engine.rulesets.icrpg.in_force import maker_of
from engine.rulesets.icrpg.innovations import armor, shifting
from engine.rulesets.icrpg.terms import DISRUPTED, DYING, HP, STABLE, TARGET, USUAL_TARGET
from engine.turn import Turn
from engine.world.character import Character
from engine.world.prepared import StageEntry
from engine.world.state import State

SETTING = "setting"
_TURN_DUE = "turn due"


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


def open_round(turn: Turn, character: Character) -> None:
    """While time passes nobody acts, but spells still heal and the dying still run out of turns."""
    take_stock(turn, character)
    finds.follow(turn, turn.sheet(character))
    if not turn.keeping_time:
        turn.noted.add((_TURN_DUE, character.id))
        return
    triggers.fire(turn, lasting.ON_TURN, character)
    if turn.sheet(character).has(DYING):
        dying.take_dying_turn(turn, turn.sheet(character))


def _reach_turn(turn: Turn, character: Character) -> None:
    """Sets off what waits for the character's own turn, once in a round."""
    turn.noted.add((lasting.HAD_TURN, character.id))
    if (_TURN_DUE, character.id) in turn.noted:
        turn.noted.discard((_TURN_DUE, character.id))
        if not turn.sheet(character).is_out:
            triggers.fire(turn, lasting.ON_TURN, character)


def finish_turn(turn: Turn, character: Character) -> None:
    """A turn counts for durations even if the character passed, or posted nothing."""
    _reach_turn(turn, character)
    lasting.lapse(turn, character)


def begin_turn(turn: Turn, character: Character) -> None:
    take_stock(turn, character)
    _reach_turn(turn, character)
    if turn.sheet(character).has(DYING) and character.scene in turn.running:
        dying.take_dying_turn(turn, turn.sheet(character))
    if character.scene in turn.running:
        shifting.exhale(turn, turn.sheet(character))


def resist_disruption(turn: Turn, actor: Character) -> None:
    """Once, before the first thing that the character does in its turn."""
    stat = shifting.disruption(turn.state, actor)
    if stat and (DISRUPTED, actor.id) not in turn.noted:
        turn.noted.add((DISRUPTED, actor.id))
        if not checks.save(turn, actor, stat, "resisting disruption"):
            turn.apply(actor, DISRUPTED)


def begin_stage(turn: Turn, stage: StageEntry) -> None:
    """A chapter is a new scene. An aside that sets the TARGET starts only that afresh."""
    is_chapter = turn.state.screen.plot.is_chapter(stage)
    for scene in scene_values.scenes_meant(turn):
        if is_chapter or TARGET in map(name_key, stage.values):
            shifting.forget(turn, scene.id)
        if is_chapter:
            turn.remember(scene.id, armor.MASSIVE, None)
            for character in (each for each in turn.state.party() if each.scene == scene.id):
                end_scene(turn, character)


def end_round(turn: Turn, present: Sequence[Character]) -> None:
    for character in present:
        take_stock(turn, character)
        finish_turn(turn, character)


def end_scene(turn: Turn, character: Character) -> None:
    """The stable wake. Weapons, counts and untimed effects go back as they were, unless enduring."""
    sheet = turn.sheet(character)
    for name, condition in sheet.conditions.items():
        passing = maker_of(sheet, name) is not None and lasting.ENDURING not in lasting.tags_of(
            turn.state, name
        )
        if passing and condition.rounds is None and not condition.final:
            turn.lift(sheet, name)
    for mark in sheet.marks:
        what, _, name = mark.partition(":")
        counted = what in (holdings.STORED, holdings.EMPTY) and lasting.ENDURING not in lasting.tags_of(
            turn.state, name
        )
        if counted or what == HARMED_BY or what.startswith(f"{triggers.MET} "):
            turn.mark(sheet, mark, None)
    snares.leave_behind(turn, sheet)
    if sheet.has(STABLE):
        turn.narrate(house_rules.DYING.mark(f"{sheet.name} comes round."), sheet)
        turn.change(sheet, HP, 1)
