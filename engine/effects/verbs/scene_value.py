"""Changing and setting a scene's numbers."""

import re

from engine import consequence as c
from engine.effects.mentions import Mentions
from engine.effects.phrase import WorldPhrase
from engine.effects.verb import Joiner
from engine.mechanics import scene_values
from engine.mechanics.amounts import read_amount, signed
from engine.names import figure_name
from engine.refusal import Refusal
from engine.turn import Turn
from engine.world.limits import within
from engine.world.state import State


class SceneValue(WorldPhrase):
    name = "scene"
    pattern = r"scene ([^-+=]+?) ?(= ?.+|[-+].+)"
    stored_as = (c.ChangeSceneValue,)
    examples = (
        ("scene guards = 1d4", "Sets a number that the scene keeps in view. “scene guards -1” changes it."),
    )

    def consequence(self, known: Mentions, said: re.Match[str]) -> c.Consequence | None:
        if any(known.subjects(said[0])):
            return None
        amount = read_amount(said[2].removeprefix("="))
        return c.ChangeSceneValue(figure_name(said[1], "value"), amount, sets=said[2].startswith("="))

    def line(self, state: State, order: c.ChangeSceneValue, joined: Joiner) -> str:
        return f"scene {order.name} {f'= {order.amount}' if order.sets else signed(order.amount)}"

    def carry_out(self, turn: Turn, order: c.ChangeSceneValue) -> None:
        for scene in scene_values.scenes_meant(turn):
            old = scene.values.get(order.name, turn.ruleset.scene_values.get(order.name, 0))
            if type(old) is not int:
                raise Refusal(f"The scene's {order.name} is not a number.")
            amount = turn.amount(order.amount, order.name, None, scene.audience)
            value = within(amount if order.sets else old + amount, f"A scene's {order.name}")
            scene_values.keep(turn, scene.id, order.name, value)
            if value != old:
                turn.narrate(f"{order.name.replace('_', ' ').capitalize()}: now {value:,}.", scene)
