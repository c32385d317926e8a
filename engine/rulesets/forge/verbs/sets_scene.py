"""Setting the scene's light, distance and other values."""

import re

from engine.effects.phrase import WorldPhrase
from engine.mechanics import scene_values
from engine.rulesets.forge import scene
from engine.turn import Turn
from engine.world.value import OptionValue


class SetsScene(WorldPhrase):
    name = "sets the scene"
    pattern = rf"scene (?P<name>{'|'.join(scene.VALUES)}) ?(?:=|is ) ?(?P<value>.+)"
    examples = (("scene light = dusk", "Also glare, difficulty, distance, speed, and “scene combat = yes”."),)

    def vet(self, said: re.Match[str]) -> None:
        _scene_value(said)

    def perform(self, turn: Turn, said: re.Match[str]) -> None:
        for each in scene_values.scenes_meant(turn):
            scene_values.keep(turn, each.id, said["name"].lower(), _scene_value(said))
            turn.narrate(f"{said['name'].capitalize()}: now {said['value'].lower()}.", each)


def _scene_value(said: re.Match[str]) -> OptionValue:
    return scene.kept(said["name"].lower(), said["value"])
