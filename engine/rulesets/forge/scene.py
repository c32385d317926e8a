"""What a scene holds for everyone in it: the light, the distance and the like, and whether it is a fight."""

import re

from engine.names import name_key
from engine.refusal import Refusal
from engine.rulesets.forge.asks import Step, read_modifiers
from engine.rulesets.forge.scales import DIFFICULTY, DISTANCE, GLARE, LIGHT, SCALES, SPEED
from engine.world.character import Character
from engine.world.state import State
from engine.world.value import OptionValue

COMBAT, NONE = "combat", "none"
# The condition of those who are in a fight that an attack began.
FIGHTING = "fighting"
VALUES: dict[str, OptionValue] = {
    LIGHT: "daylight",
    GLARE: NONE,
    DIFFICULTY: "ordinary",
    DISTANCE: "near",
    SPEED: NONE,
    COMBAT: False,
}
_EXAMPLES = {DISTANCE: "a number of yards", SPEED: "speeds in MPH, like “leaving 90, closing 100”"}


def kept(name: str, value: OptionValue) -> OptionValue:
    if name not in VALUES:
        return value
    if name == COMBAT:
        if name_key(str(value)) not in ("yes", "true", "no", "false"):
            raise Refusal("A scene's combat is yes or no.")
        return name_key(str(value)) in ("yes", "true")
    text = NONE if value is False else name_key(str(value)).replace("−", "-")
    if _steps(name, text) is None:
        choices = [*SCALES.get(name, ()), _EXAMPLES.get(name, "a modifier such as -30")]
        raise Refusal(f"A scene's {name} is one of: {', '.join(choices)}.")
    return text.removesuffix(" light")


def steps(state: State, character: Character, kind: str) -> tuple[Step, ...]:
    scene = state.scenes.get(character.scene)
    return _steps(kind, str(scene.values[kind])) or () if scene and kind in scene.values else ()


def in_combat(state: State, character: Character) -> bool:
    scene = state.scenes.get(character.scene)
    return FIGHTING in character.conditions or bool(scene and scene.values.get(COMBAT))


def company(state: State, character: Character) -> list[Character]:
    """The living in the same room and scene: the character too, and any who are hidden."""
    room, scene = character.room, character.scene
    return [each for each in state.cast() if each.room == room and each.scene == scene and not each.is_out]


def _steps(kind: str, text: str) -> tuple[Step, ...] | None:
    if text in (NONE, "normal"):
        return ()
    if re.fullmatch(r"[-+]?[0-9]{1,4}", text):
        if kind != DISTANCE:
            return None if kind in (LIGHT, GLARE) and int(text) > 0 else (Step(kind, kind, int(text)),)
        text += " yards"
    ask = read_modifiers(text)
    return ask.steps if ask and ask.steps and all(each.kind == kind for each in ask.steps) else None
