"""Verbs about someone or somewhere that the action names. What the game does not hold goes to the GM."""

from engine.consequence import Special
from engine.effects.play import Play
from engine.effects.rules import verbs_of
from engine.effects.situation import Situation
from engine.effects.verb import Verb, Whom
from engine.effects.verbs.tell_gm import remind
from engine.rulesets.icrpg import seeking
from engine.rulesets.icrpg.terms import TO_ROOM
from engine.world.character import Character
from engine.world.entry import Entry
from engine.world.room import Room
from engine.world.state import State


class Asking(Verb):
    def has_answer(self, state: State, asked: Situation, effect: Special) -> bool:
        raise NotImplementedError

    def answer(self, play: Play, effect: Special) -> None:
        raise NotImplementedError

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        if self.has_answer(play.turn.state, play.situation(), effect):
            self.answer(play, effect)
        else:
            text = f"It is about nothing that the game holds, so it is yours to settle. {play.entry.text}"
            remind(play.turn, play.entry.name, text)


class Asks(Asking):
    name = "asks"
    help = "Hands the use to the GM if it names no target."

    def has_answer(self, state: State, asked: Situation, effect: Special) -> bool:
        return asked.target is not None

    def answer(self, play: Play, effect: Special) -> None:
        """The lines that follow it deal with the target."""


def goes_to_gm(state: State, entry: Entry, asked: Situation) -> bool:
    effects = (each for each in (entry.use.effects if entry.use else ()) if isinstance(each, Special))
    return any(
        isinstance(verb := verbs_of(state).get(each.verb), Asking) and not verb.has_answer(state, asked, each)
        for each in effects
    )


def room_named(state: State, asked: Situation) -> Room | None:
    return state.rooms.get(seeking.sought(state, asked, seeking.ROOM) or asked.numbers.get(TO_ROOM, 0))


def character_named(state: State, asked: Situation) -> Character | None:
    sought = state.characters.get(seeking.sought(state, asked, seeking.CHARACTER))
    return sought if sought and not sought.retired else asked.target
