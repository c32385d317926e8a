"""Carries out a consequence, by handing it to the mechanic that it belongs to."""

import re
from typing import TypeVar, assert_never

from engine import consequence as c
from engine.effects import harm
from engine.effects.play import NOBODY, RULING, Play
from engine.effects.rules import verbs_of
from engine.effects.running import everyone_meant, perform
from engine.effects.verb import SheetPhrase, WorldPhrase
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
from engine.turn.interrupts import Wound
from engine.world.character import Character

Kind = TypeVar("Kind", SheetPhrase, WorldPhrase)


def carry_out(turn: Turn, consequence: c.Consequence) -> None:
    if not isinstance(consequence, c.SheetConsequence):
        _on_world(turn, consequence)
        return
    if isinstance(consequence, c.RollTable) and consequence.who == c.SELF and turn.subject is None:
        _roll_table(turn, None, consequence)
        return
    if isinstance(consequence, c.Perform) and consequence.who == c.SELF and turn.subject is None:
        _perform(turn, None, consequence)
        return
    everyone = everyone_meant(turn, consequence.who)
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


def _perform(turn: Turn, character: Character | None, order: c.Perform) -> None:
    is_the_gms = turn.cause.override
    with turn.marked(override=is_the_gms), turn.as_ruling(is_the_gms):
        perform(Play(turn, RULING, turn.subject or NOBODY), character, order.effect)


def _phrase(turn: Turn, kind: type[Kind], name: str, words: str) -> tuple[Kind, re.Match[str]]:
    verb = verbs_of(turn.state).get(name)
    if isinstance(verb, kind) and (said := verb.match(words)):
        return verb, said
    raise Refusal(f"These rules no longer understand “{words}”.")


def _on_sheet(turn: Turn, character: Character, consequence: c.SheetConsequence) -> None:
    def rolled(amount: c.Amount, purpose: str) -> int:
        return turn.amount(amount, purpose, character, character.audience)

    match consequence:
        case c.ChangeMeter(_, name, amount):
            meter = character.meter(name)
            change = rolled(amount, meter.name)
            if (
                change < 0
                and harm.is_life(turn.state, character, name)
                and not isinstance(consequence, Wound)
            ):
                harm.lose(turn, character, meter.name, -change)
            else:
                meters.change(turn, character, meter, change)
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
            verb, said = _phrase(turn, SheetPhrase, name, words)
            verb.perform(turn, character, said)
        case c.Perform():
            _perform(turn, character, consequence)
        case _:
            assert_never(consequence)


def _on_world(turn: Turn, consequence: c.WorldConsequence) -> None:
    match consequence:
        case c.RevealRoom(who, room, shown):
            rooms.reveal_room(turn, turn.state.room(room), everyone_meant(turn, who), shown)
        case c.RevealDoor(who, pair, shown):
            rooms.reveal_door(turn, rooms.door_of(turn.state, pair), everyone_meant(turn, who), shown)
        case c.Lock(pair, locked):
            rooms.lock(turn, rooms.door_of(turn.state, pair), locked)
        case c.MakeNoise(carries, room):
            wandering.make_noise(
                turn, everyone_meant(turn, c.SELF)[0].room if room is None else room, carries
            )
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
            verb, said = _phrase(turn, WorldPhrase, name, words)
            verb.perform(turn, said)
        case _:
            assert_never(consequence)
