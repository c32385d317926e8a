"""The timers that are this game's own: weapons that must reload, and tasks that only take time."""

import re

from engine.consequence import SetMeter, StartTimer
from engine.effects.phrase import SheetPhrase
from engine.effects.play import Play
from engine.effects.rules import rules_of
from engine.names import name_key, pick
from engine.rulesets.icrpg import holdings
from engine.rulesets.icrpg.terms import HP
from engine.turn import Turn
from engine.world.character import Character
from engine.world.entry import Entry

ROUNDS = "1d4"
SLOW = "slow"
TAKES_TIME = "takes time"


def resting(entry: Entry) -> str:
    """The condition of one whose weapon or spell must reload or recharge."""
    return f"recharging {entry.name.lower()}"


def rest(play: Play) -> None:
    play.turn.apply(play.user, resting(play.entry), play.rolled(ROUNDS, "recharge"))


def follow_use(play: Play) -> None:
    if holdings.mark_of(SLOW, play.entry) in play.user.marks and not play.user.has(resting(play.entry)):
        rest(play)


def starts_work(play: Play, task: Character) -> bool:
    """True if a success on this task sets a timer going, in place of effort."""
    turn = play.turn
    if TAKES_TIME not in task.traits:
        return False
    if any(name_key(each.name) == name_key(task.name) for each in turn.state.timers.values()):
        turn.narrate(f"{task.name} is under way, and needs only time.", task)
    else:
        rounds = rules_of(turn.state).timer_length(play, ROUNDS)
        turn.do(StartTimer(task.name, rounds, scene=task.scene, then=(SetMeter(task.id, HP, 0),)))
    return True


class Reload(SheetPhrase):
    name = "reload"
    pattern = r"(must|need not) (?:reload|recharge) (.+)"
    examples = (("Ash must reload Bow", "It rests d4 rounds after each use. “need not” ends that."),)

    def perform(self, turn: Turn, character: Character, said: re.Match[str]) -> None:
        held = {each.name: each.name for each in holdings.held(turn.state, character)}
        name = pick(said[2], held, f"weapon or spell of {character.name}'s called")
        must = said[1].lower() == "must"
        turn.mark(character, holdings.mark_of(SLOW, name), must or None)
        turn.narrate(
            f"{character.name}'s {name} {'now' if must else 'no longer'} rests after each use.", character
        )
