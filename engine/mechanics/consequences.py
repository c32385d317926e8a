"""Carries out a consequence, by handing it to the mechanic that it belongs to."""

from typing import TypeVar, assert_never

from engine import consequence as c
from engine.events.world import Moved
from engine.mechanics import (
    bulk_time,
    conditions,
    cues,
    ending,
    formulas,
    inventory,
    meters,
    room_secrets,
    rooms,
    scene_values,
    sheets,
    sight,
    tables,
    timers,
    wandering,
)
from engine.refusal import Refusal
from engine.turn import Turn
from engine.turn.consequence_rule import SheetRule, WorldRule
from engine.world.character import Character

Rule = TypeVar("Rule", SheetRule, WorldRule)


def carry_out(turn: Turn, consequence: c.Consequence) -> None:
    if not isinstance(consequence, c.SheetConsequence):
        _on_world(turn, consequence)
        return
    if isinstance(consequence, c.RollTable) and consequence.who == c.SELF and turn.subject is None:
        _roll_table(turn, None, consequence)
        return
    everyone = _whom(turn, consequence.who)
    if isinstance(consequence, c.MoveTo) and len(everyone) > 1:
        _arrive_together(turn, everyone, consequence.room)
        return
    refusals = []
    for character in everyone:
        try:
            _on_sheet(turn, turn.sheet(character), consequence)
        except Refusal as refusal:
            refusals.append(refusal)
    # What is done to the party passes over those that it cannot touch.
    if refusals and len(refusals) == len(everyone):
        raise refusals[0]


def _arrive_together(turn: Turn, party: list[Character], room: int) -> None:
    """None of them sees the others go somewhere unknown, and what they find there is told once, to all."""
    rooms.reveal_room(turn, turn.state.room(room), party, True)
    room_secrets.learn_name(turn, room)
    movers = [each for each in party if each.room != room]
    for character in movers:
        turn.record(Moved(character.id, room), character.audience)
    sight.refresh(turn)
    for character in movers:
        turn.ruleset.entered(turn, turn.sheet(character), turn.state.rooms[room])


def _roll_table(turn: Turn, roller: Character | None, roll: c.RollTable) -> None:
    tables.roll_on(turn, tables.table_named(turn.state, roll.name, whole=True), roller, roll.modifier)


def _whom(turn: Turn, who: c.Who) -> list[Character]:
    state = turn.state
    if who == "party":
        scene = None if turn.subject is None else state.characters[turn.subject].scene
        scenes = turn.party_scenes if scene is None else {scene}
        return [each for each in state.party() if each.scene in scenes]
    if who != "self":
        return [state.character(who)]
    if turn.subject is None:
        raise Refusal("Nobody is acting here, so “self” means nobody. Name a character.")
    return [state.character(turn.subject)]


def _own_rule(turn: Turn, kind: type[Rule], name: str) -> Rule:
    for rule in turn.ruleset.own_consequences:
        if isinstance(rule, kind) and rule.name == name:
            return rule
    raise Refusal(f"These rules have no consequence “{name}”.")


def _on_sheet(turn: Turn, character: Character, consequence: c.SheetConsequence) -> None:
    def rolled(amount: c.Amount, purpose: str) -> int:
        return turn.amount(amount, purpose, character, character.audience)

    match consequence:
        case c.ChangeMeter(_, name, amount):
            meter = character.meter(name)
            meters.change(turn, character, meter, rolled(amount, meter.name))
        case c.SetMeter(_, name, amount):
            meter = character.meter(name)
            meters.change(turn, character, meter, rolled(amount, meter.name) - meter.value)
        case c.SetMaximum(_, name, amount):
            formulas.require_underived(turn.state, character, f"max {character.meter(name).name}")
            meters.set_maximum(turn, character, character.meter(name), rolled(amount, "maximum"))
        case c.ChangeStat(_, name, amount):
            sheets.set_stat(
                turn, character, name, character.stat(name) + rolled(amount, name.replace("_", " "))
            )
        case c.SetStat(_, name, amount):
            sheets.set_stat(turn, character, name, rolled(amount, name.replace("_", " ")))
        case c.ApplyCondition(_, name, amount, modifier, stops):
            rounds = None if amount is None else rolled(amount, "duration")
            conditions.apply(turn, character, name, rounds, modifier, stops)
        case c.RemoveCondition(_, name):
            conditions.remove(turn, character, name)
        case c.ChangeItems(_, name, amount):
            inventory.change_items(turn, character, name, rolled(amount, "items"))
        case c.ChangeMoney(_, amount):
            inventory.change_money(turn, character, rolled(amount, "money"))
        case c.HandOver(_, to, name, count):
            inventory.hand_over(turn, character, turn.state.character(to), name, count)
        case c.AddTrait():
            sheets.add_trait(turn, character, consequence)
        case c.RemoveTrait(_, name):
            sheets.remove_trait(turn, character, name)
        case c.SetDetail(_, name, text):
            sheets.set_detail(turn, character, name, text)
        case c.MoveTo(_, room):
            rooms.enter(turn, character, turn.state.room(room))
        case c.RevealCharacter(_, shown):
            sight.reveal(turn, character, shown)
        case c.RollTable():
            _roll_table(turn, character, consequence)
        case c.OwnOnSheet(_, name, words):
            rule = _own_rule(turn, SheetRule, name)
            rule.perform(turn, character, rule.read(words))
        case _:
            assert_never(consequence)


def _on_world(turn: Turn, consequence: c.WorldConsequence) -> None:
    match consequence:
        case c.RevealRoom(who, room, shown):
            rooms.reveal_room(turn, turn.state.room(room), _whom(turn, who), shown)
        case c.RevealDoor(who, pair, shown):
            rooms.reveal_door(turn, rooms.door_of(turn.state, pair), _whom(turn, who), shown)
        case c.Lock(pair, locked):
            rooms.lock(turn, rooms.door_of(turn.state, pair), locked)
        case c.MakeNoise(carries, room):
            wandering.make_noise(turn, _whom(turn, c.SELF)[0].room if room is None else room, carries)
        case c.StartTimer():
            timers.start(turn, consequence)
        case c.ShiftTimer(name, amount):
            timers.shift(turn, timers.named(turn.state, name), amount)
        case c.StopTimer(name):
            timers.stop(turn, timers.named(turn.state, name))
        case c.RevealTimer(name, shown):
            timers.reveal(turn, timers.named(turn.state, name), shown)
        case c.PassTime(rounds, scene):
            bulk_time.pass_time(turn, rounds, scene)
        case c.ChangeSceneValue():
            scene_values.change(turn, consequence)
        case c.EndAdventure(how):
            ending.end(turn, how)
        case c.CueStage(name):
            cues.cue(turn, name)
        case c.OwnOnWorld(name, words):
            rule = _own_rule(turn, WorldRule, name)
            rule.perform(turn, rule.read(words))
        case _:
            assert_never(consequence)
