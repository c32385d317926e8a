"""What one audience is told of an action, or of the rest of a turn."""

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from msgspec.structs import replace

from engine.effects.usage import is_elaborate
from engine.english import in_a_list
from engine.events.ruling import Usage
from engine.events.sheet import MeterChanged
from engine.events.turn import Rolled
from engine.names import name_key
from engine.play.story.phrasebook import DeedWords, Phrasebook, Phrases, look_up
from engine.play.story.voice import NO_BLANKS, Blanks, Saying, Voice, fill, is_for_several
from engine.play.telling import Line
from engine.world.action import Action
from engine.world.audience import Audience, includes
from engine.world.entry import Entry
from engine.world.prose import Digest
from engine.world.state import State

ProseOf = Callable[[Digest | None], str]


@dataclass
class Setting:
    """What the accounts of one turn share. Look up in it only what a line that is known has named."""

    before: State
    after: State
    prose: ProseOf
    book: Phrasebook
    voices: dict[Audience, Voice] = field(default_factory=dict)

    @cached_property
    def is_by_kind(self) -> bool:
        """Whether the game is a pack, or is written as one is. A catalogue has its own words."""
        own = self.after.own
        return own.pack is not None or (
            not self.book.entries and any(map(is_elaborate, own.entries.values()))
        )

    def entry(self, name: str) -> Entry | None:
        """Never a hidden one, whose wording and effects are the GM's secret."""
        key, own = name_key(name), self.after.own
        return own.entries.get(key) or self.book.entries.get(key)

    def name(self, key: int | None) -> str:
        character = self.after.characters.get(key or 0) or self.before.characters.get(key or 0)
        return character.name if character else "Someone"

    def names(self, keys: Iterable[int]) -> str:
        return in_a_list([self.name(each) for each in keys])

    def entry_blanks(self, user: int | None, targets: Iterable[int], amount: str) -> Blanks:
        """Returns the three blanks that an entry's own sentences may have."""
        return {"user": self.name(user), "target": self.names(targets), "amount": amount}

    def called(self, name: str) -> str:
        return self.book.called.get(name, name)

    def is_life(self, change: MeterChanged) -> bool:
        kinds, character = self.book.meters, self.after.characters.get(change.character)
        if "life" in kinds.values():
            return kinds.get(change.meter.name) == "life"
        unmarked = (name for name in (character.meters if character else ()) if name not in kinds)
        return change.meter.name == next(unmarked, None)


class Account:
    """It tells the lines that have exactly its audience, and may read those that have a wider one.

    A reader gets the sentences of every account that they are in. So each line is told once, and no
    sentence hangs on a line that one of its readers may not see.
    """

    def __init__(self, setting: Setting, audience: Audience, lines: Sequence[Line], action: Action | None):
        self.setting, self.book, self.audience = setting, setting.book, audience
        # None if it is no action, or one that this audience does not know of.
        self.action, self.actor = action, action.character if action else None
        self.known = {place: line for place, line in enumerate(lines) if includes(line.audience, audience)}
        self._places = list(self.known)
        self.untold = {place for place, line in self.known.items() if line.audience == audience}
        self.sayings: list[Saying] = []
        self.voice = setting.voices.setdefault(audience, Voice(setting.before.turn.number))
        # The action's last attack: its target, its weapon, and whether it hit.
        self._attack: tuple[str, str, bool] | None = None
        self.last_use: Usage | None = None
        # Who has just rolled a save against that use, and the kind of harm that it threatens.
        self.saved: tuple[int, str] | None = None

    @property
    def last_saying(self) -> Saying | None:
        return self.sayings[-1] if self.sayings else None

    def following(self, place: int, most: int | None = None) -> Iterator[tuple[int, Line]]:
        """The known lines that come after this one in its step, or the first `most` of them."""
        step, first = self.known[place].step, bisect(self._places, place)
        places = (self._places[each] for each in range(first, len(self._places))[:most])
        return ((at, self.known[at]) for at in places if self.known[at].step == step)

    def roll_before(self, place: int) -> Rolled | None:
        """That of the known line just before this one."""
        number = bisect(self._places, place) - 1
        return self.known[self._places[number - 1]].rolled if number else None

    def harm_in(self, place: int) -> MeterChanged | None:
        """The line's loss of life, if it is one that is still to be told."""
        event = self.known[place].event
        is_harm = isinstance(event, MeterChanged) and event.amount < 0 and self.setting.is_life(event)
        return event if isinstance(event, MeterChanged) and is_harm and place in self.untold else None

    def gather_harm(self, place: int) -> None:
        """Adds to this loss those that come straight after it, such as what a critical adds to a blow."""
        for at, line in self.following(place):
            total, more = self.harm_in(place), self.harm_in(at)
            if line.rolled and line.succeeded is None:
                continue
            is_alike = (line.override, bool(line.key)) == (
                self.known[place].override,
                bool(self.known[place].key),
            )
            if not (total and more and more.character == total.character and is_alike):
                break
            self.known[place] = replace(
                self.known[place], event=replace(more, amount=total.amount + more.amount)
            )
            self.untold.discard(at)

    def is_a_told_note(self, line: Line) -> bool:
        return line.kind == "note" and look_up(self.book.notes, line.text)[0] != ()

    def follow_up(self, blanks: Blanks, *, has_hit: bool) -> DeedWords | None:
        """Notes an attack. If it repeats the action's last one, gives words that name nobody again."""
        last, self._attack = self._attack, (blanks.get("target", ""), blanks.get("weapon", ""), has_hit)
        if not (self.action and last and last[0] and last[:2] == self._attack[:2]):
            return None
        return self.book.deeds["attack likewise" if last[2] == has_hit else "attack next"]

    def say(
        self,
        place: int,
        who: str,
        phrases: Phrases,
        blanks: Blanks = NO_BLANKS,
        *,
        fullest: bool = True,
        apart: bool = False,
    ) -> Saying | None:
        """The same thing said of several in a row is said once, of them all, unless it is kept `apart`."""
        last = self.last_saying
        is_repeat = last and (last.among, last.blanks) == (phrases, blanks) and not last.ending
        if last and is_repeat and not apart and who not in last.who and is_for_several(phrases):
            last.who.append(who)
            last.victim = None
            return last
        if not (phrase := self.voice.pick(phrases, {**blanks, "who": who}, fullest=fullest)):
            return None
        self.sayings.append(Saying(place, [who] if who else [], phrase, blanks, phrases))
        return self.sayings[-1]

    def repeat(self, place: int, text: str, who: str = "") -> None:
        """Says one of the rules' own sentences, once if it comes twice running."""
        if self.sayings and self.sayings[-1].text() == text:
            return
        rest = text.removeprefix(f"{who} ") if who else text
        if rest != text and rest.split(" ")[0].rstrip(".,").endswith("s"):
            self.sayings.append(Saying(place, [who], "{who} {rest}", {"rest": rest}))
        else:
            self.sayings.append(Saying(place, [], "{rest}", {"rest": text}))

    def end(self, saying: Saying, phrases: Phrases, blanks: Blanks) -> None:
        saying.ending += self.worded(phrases, blanks)

    def worded(self, phrases: Phrases, blanks: Blanks) -> str:
        """Picks one of the phrases, and returns it with its blanks filled."""
        return fill(self.voice.pick(phrases, blanks), blanks)
