"""The readings that the desk offers a GM: of free text, of missing players' posts and of NPCs' deeds."""

import re
from dataclasses import dataclass
from functools import cached_property

from engine.reading.prose.readings import Reading, Readings
from engine.turn.rulings import action_key
from engine.world.action import Action
from engine.world.character import Character
from engine.world.permissions import require_gm
from engine.world.state import State
from games.composing.choices import action_in_words
from games.composing.choosing import has_a_read_move
from games.composing.chosen_action import as_free_text
from games.composing.kept_readings import KeptReadings, MayRead
from games.composing.readings import without_markup
from games.fingerprints import fingerprint
from games.models import Campaign, Post
from games.reads.reader import Reader, whole_state_of
from games.store.post_record import ProseLookup
from games.store.untagged_posts import UntaggedPost, untagged_posts

# A longer post is shown as the sentences that its readings came from.
SHOWN_WHOLE = 400
_SENTENCE = re.compile(r".+?(?:[.!?…]+[\"'”’]*(?=\s)|$)", re.MULTILINE)


@dataclass(frozen=True)
class DeskChoice:
    """A reading to accept. `key` names the words that the GM saw, and it applies to no others."""

    character: int
    key: str
    action: str = ""

    @property
    def token(self) -> str:
        return f"{self.character}.{fingerprint(self.key, self.action)}"


@dataclass(frozen=True)
class DeskOffer:
    character: Character
    key: str
    found: Readings
    # Whether "accept all" takes the first reading.
    is_sure: bool
    post: UntaggedPost | None = None
    # The words of the player's posts since that one, oldest first.
    later: tuple[str, ...] = ()

    @property
    def moves(self) -> list[tuple[DeskChoice, Reading]]:
        readings = (each for each in self.found.readings if each.action)
        return [(DeskChoice(self.character.id, self.key, each.action), each) for each in readings]

    @property
    def as_free_text(self) -> DeskChoice:
        return DeskChoice(self.character.id, self.key)

    @property
    def words(self) -> str:
        """Of the post, as plain text."""
        source = self.post.source if self.post else ""
        whole, marks = as_free_text(source), [mark for _, each in self.moves for mark in each.marks]
        if len(whole) <= SHOWN_WHOLE or not marks:
            return whole
        sentences = _SENTENCE.finditer(without_markup(source))
        marked = (e[0] for e in sentences if any(start < e.end() and e.start() < end for start, end in marks))
        return " ".join(" … ".join(["", *marked]).split())


@dataclass(frozen=True)
class Accepted:
    """An action that has a reading which a GM accepted."""

    choice: DeskChoice
    words: str
    from_post: bool


class Offers:
    """`state` is unfiltered, so only a GM may have these."""

    def __init__(
        self, campaign: Campaign, state: State, gm: int | None, may_read: MayRead | None = None
    ) -> None:
        require_gm(state, gm, "see the readings of others' words")
        self._campaign, self._state = campaign, state
        self.readings = KeptReadings(state, gm, may_read)

    @cached_property
    def open(self) -> dict[int, DeskOffer]:
        """By character."""
        free_text = (key for key, each in self._actions.items() if each.is_free_text)
        offers = [*map(self._of_action, free_text), *map(self._of_posts, self._posts)]
        return {each.character.id: each for each in offers if each}

    @cached_property
    def accepted(self) -> dict[int, Accepted]:
        """By character."""
        state, found = self._state, {}
        by_gm = {key: e for key, e in self._actions.items() if e.entered or state.characters[key].is_npc}
        posts = Post.objects.filter(campaign=self._campaign, seq__in=[e.post for e in by_gm.values()])
        authors = dict(posts.values_list("seq", "author")) if by_gm else {}
        for key, action in by_gm.items():
            from_post = authors.get(action.post or 0, action.by) != action.by and action.by != action.payer
            if from_post or has_a_read_move(state, action, self.text_of(key)):
                choice = DeskChoice(key, action_key(state, key))
                found[key] = Accepted(choice, action_in_words(state, action), from_post)
        return found

    def _of_posts(self, key: int) -> DeskOffer | None:
        """Of a missing player's likeliest post: the latest that reads as a move and is not just talk."""
        character = self._state.characters[key]
        posts = [(each, words) for each in self._posts.get(key, ()) if (words := as_free_text(each.source))]
        offers = []
        for place, (post, _) in enumerate(posts):
            found = self.readings.of_post(character, post.source)
            later = tuple(words for _, words in reversed(posts[:place]))
            # A later post may take it back, which only the GM can tell.
            is_sure = found.sure and not (post.is_talk or later)
            offer = DeskOffer(character, self._key_of(key, post), found, is_sure, post, later)
            if (offer.moves or found.cannot) and not post.is_talk:
                return offer
            if offer.moves or not post.is_talk:
                offers.append(offer)
        return offers[0] if offers else None

    def post_named(self, choice: DeskChoice) -> UntaggedPost | None:
        """The post that a choice was made for, unless it has changed or another has followed it."""
        posts = self._posts.get(choice.character, ())
        return next((each for each in posts if self._key_of(choice.character, each) == choice.key), None)

    def of_npcs(self, text: str) -> list[DeskOffer]:
        """Of the NPCs that do something in a GM's text. One that has an action already is never sure."""
        state, offers = self._state, []
        for key, found in self.readings.of_npcs(text).items() if text else ():
            is_sure = found.sure and key not in self._actions
            offers.append(DeskOffer(state.characters[key], action_key(state, key), found, is_sure))
        return offers

    def text_of(self, key: int) -> str:
        """The words of the character's waiting action, if it has one."""
        return self._prose.text(self._actions[key].prose, erased="") if key in self._actions else ""

    @cached_property
    def _actions(self) -> dict[int, Action]:
        waiting = ((each.id, self._state.waiting_action(each.id)) for each in self._state.cast())
        return {key: action for key, action in waiting if action}

    @cached_property
    def _prose(self) -> ProseLookup:
        prose = ProseLookup(self._campaign.pk)
        prose.fetch(each.prose for each in self._actions.values())
        return prose

    @cached_property
    def _posts(self) -> dict[int, list[UntaggedPost]]:
        return untagged_posts(self._campaign, self._state)

    def _key_of(self, key: int, post: UntaggedPost) -> str:
        """Covers the character's later posts too, since one of them may take this one back."""
        return fingerprint([(each.seq, each.source) for each in self._posts[key] if each.seq >= post.seq])

    def _of_action(self, key: int) -> DeskOffer | None:
        state, character = self._state, self._state.characters[key]
        if not (text := self.text_of(key)):
            return None
        found = self.readings.of_action(character, text)
        return DeskOffer(character, action_key(state, key), found, found.sure and key not in state.questions)


def offers_for(reader: Reader, may_read: MayRead | None = None) -> Offers:
    return Offers(reader.campaign, whole_state_of(reader.campaign), reader.member, may_read)
