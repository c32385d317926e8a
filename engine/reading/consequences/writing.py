"""Writes a consequence so that reading it gives it back."""

import re
from collections.abc import Iterable
from typing import assert_never

from msgspec.structs import replace

from engine import consequence as c
from engine.effects.rules import EffectRules, verbs_of
from engine.effects.verb import Verb
from engine.mechanics.amounts import write_formula
from engine.names import name_key
from engine.reading.consequences.plain import KEYWORDS
from engine.sheet import write_trait
from engine.world.character import Character
from engine.world.room import Room
from engine.world.scene import Scene
from engine.world.state import State
from engine.world.trait import Trait


def write_consequence(state: State, consequence: c.Consequence) -> str:
    if isinstance(consequence, c.Perform):
        return _performed(state, consequence)
    if isinstance(consequence, c.RevealCharacter):
        return f"{_verb(consequence.shown)} {_who(state, consequence.who)}"
    if isinstance(consequence, c.SheetConsequence):
        return f"{_who(state, consequence.who)} {_on_sheet(state, consequence)}"
    return _on_world(state, consequence)


def write_effect(state: State, effect: c.Effect) -> str:
    """A passive is written as a verb of the usual form."""
    on, rest = "" if effect.on == c.USER else effect.on, ""
    if isinstance(effect, c.Do):
        what = write_consequence(state, effect.consequence)
        what = what.removeprefix(f"{c.SELF} ") if on else what
    else:
        verb = verbs_of(state).get(effect.verb, Verb())
        what, rest = verb.write(effect, lambda then: " & ".join(write_effect(state, each) for each in then))
    when = f" if {', '.join(effect.when)}" if effect.when else ""
    return write_formula(f"{on} {what}{when}".strip() + (f": {rest.strip()}" if rest else ""))


def _performed(state: State, order: c.Perform) -> str:
    who, effect = order.who, order.effect
    if who == c.SELF and not (effect.on == c.USER and isinstance(effect, c.Save | c.Special)):
        return write_effect(state, effect)
    if effect.on in (c.USER, c.TARGET):
        effect = replace(effect, on=c.USER)
        if isinstance(effect, c.Do) and isinstance(effect.consequence, c.SheetConsequence):
            return write_effect(state, replace(effect, consequence=replace(effect.consequence, who=who)))
    return f"{_who(state, who)} {write_effect(state, effect)}"


def _name(key: int, things: Iterable[Character | Room | Scene]) -> str:
    """An id stands in for a name that is gone, shared, or could be mistaken for part of the sentence."""
    names = {each.id: each.name for each in things}
    name = names.get(key, "")
    words = name_key(name).split()
    is_shared = list(map(name_key, names.values())).count(name_key(name)) > 1
    awkward = not words or KEYWORDS.intersection(words) or re.search(r"[;&#:=+]|(^| )[-−–]", name)
    is_grammar = {"if", "otherwise"}.intersection(words) or name_key(name) in EffectRules.groups
    return f"#{key}" if awkward or is_grammar or is_shared else name


def _who(state: State, who: c.Who) -> str:
    return who if isinstance(who, str) else _name(who, state.cast())


def _door(state: State, rooms: tuple[int, int]) -> str:
    return " to ".join(_name(each, state.rooms.values()) for each in rooms)


def _verb(shown: bool) -> str:
    return "reveal" if shown else "hide"


def _signed(amount: c.Amount) -> str:
    return str(amount) if str(amount).startswith(("-", "+")) else f"+{amount}"


def _compact(amount: c.Amount) -> str:
    return str(amount).replace(" ", "")


def _gain(amount: c.Amount, what: str) -> str:
    sign, size = _signed(amount)[0], _signed(amount)[1:]
    return f"{'loses' if sign == '-' else 'gains'} {_compact(size)} {what}"


def _on_sheet(state: State, consequence: c.SheetConsequence) -> str:
    match consequence:
        case c.ChangeMeter(_, name, amount):
            return f"{name} {_signed(amount)}"
        case c.SetMeter(_, name, amount):
            return f"{name} = {amount}"
        case c.SetMaximum(_, name, amount):
            return f"max {name} = {amount}"
        case c.ChangeStat(_, name, amount):
            return f"stat {name} {_signed(amount)}"
        case c.SetStat(_, name, amount):
            return f"stat {name} = {amount}"
        case c.ApplyCondition(_, name, amount, modifier, stops):
            effects = ", ".join(([f"{modifier:+}"] if modifier else []) + (["cannot act"] if stops else []))
            return (
                f"is {name}"
                + (f" for {_compact(amount or 0)}" if amount is not None else "")
                + (f" ({effects})" if effects else "")
            )
        case c.RemoveCondition(_, name):
            return f"is not {name}"
        case c.ChangeItems(_, name, amount):
            return _gain(amount, name)
        case c.ChangeMoney(_, amount):
            return _gain(amount, "money")
        case c.HandOver(_, to, item, count):
            return f"gives {count} {item or 'money'} to {_who(state, to)}"
        case c.AddTrait(_, name, modifier, always):
            return f"trait {write_trait(Trait(name, modifier, always))}"
        case c.RemoveTrait(_, name):
            return f"loses trait {name}"
        case c.SetDetail(_, name, text):
            return f"{name} = {text}".strip()
        case c.RollTable(_, name, modifier):
            return f"rolls on {name}" + (f" {modifier:+}" if modifier else "")
        case c.MoveTo(_, room):
            return f"moves to {_name(room, state.rooms.values())}"
        case c.OwnOnSheet(_, _, words):
            return words
        case _:
            raise TypeError(consequence)


def _on_world(state: State, consequence: c.WorldConsequence) -> str:
    def where(scene: int | None) -> str:
        return "" if scene is None else f" in {_name(scene, state.all_scenes())}"

    match consequence:
        case c.RevealRoom(who, room, shown):
            return f"{_verb(shown)} room {_name(room, state.rooms.values())} for {_who(state, who)}"
        case c.RevealDoor(who, rooms, shown):
            return f"{_verb(shown)} door {_door(state, rooms)} for {_who(state, who)}"
        case c.Lock(rooms, locked):
            return f"{'lock' if locked else 'unlock'} {_door(state, rooms)}"
        case c.MakeNoise(carries, room):
            return f"noise {carries}" + ("" if room is None else f" in {_name(room, state.rooms.values())}")
        case c.StartTimer(name, amount, hidden, repeats, counts, scene, then):
            flags = (
                (" turns" if counts == "turns" else "")
                + (" hidden" if hidden else "")
                + (" repeating" if repeats else "")
            )
            fired = " & ".join(write_consequence(state, each) for each in then)
            return f"timer {name} starts {_compact(amount)}{flags}{where(scene)}" + (
                f" then {fired}" if then else ""
            )
        case c.ShiftTimer(name, amount):
            return f"timer {name} {_compact(_signed(amount))}"
        case c.StopTimer(name):
            return f"timer {name} stops"
        case c.RevealTimer(name, shown):
            return f"{_verb(shown)} timer {name}"
        case c.PassTime(rounds, scene):
            return f"time passes {rounds}{where(scene)}"
        case c.ChangeSceneValue(name, amount, sets):
            return f"scene {name} {f'= {amount}' if sets else _signed(amount)}"
        case c.EndAdventure(how):
            return f"the adventure is {how}"
        case c.CueStage(name):
            return f"stage {name} begins"
        case c.OwnOnWorld(_, words):
            return words
        case _:
            assert_never(consequence)
