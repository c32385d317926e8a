"""The readings on the desk's page, and what their buttons do.

A button's value has a token for each reading that it showed, so it can never accept another.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.contrib import messages
from django.http import QueryDict

from accounts.access import SignedInRequest
from engine.english import plural
from engine.reading.prose.readings import Reading
from engine.world.limits import at_most
from games import limits, markup
from games.composing.kept_readings import MayRead
from games.pages.desk.free_play import move_row, restore_rows
from games.reads.desk import DeskView
from games.reads.desk_offers import DeskChoice, DeskOffer, offers_for
from games.reads.desk_rows import DeskRow
from games.reads.reader import Reader
from games.reads.unsent import Box, Unsent, kept_in
from games.writes import accepting
from games.writes.unsent import save_unsent

VERBS = ("accept", "accept_all", "undo", "give_read")
CHANGED = "changed or had been settled since you saw the page. Look over what is there now."


@dataclass(frozen=True)
class NpcOffer:
    offer: DeskOffer
    # The action that it has now.
    text: str

    @property
    def given(self) -> Reading | None:
        return next((each for _, each in self.offer.moves if each.action == self.text), None)


class DeskPage:
    """A desk with all that only its page has: readings, and what a GM has typed and not yet used."""

    def __init__(self, reader: Reader, may_read: MayRead | None = None) -> None:
        self.reader, is_gm = reader, reader.viewer.is_gm
        self.offers = offers_for(reader, may_read) if is_gm else None
        self.view = DeskView(reader, self.offers)
        self.left_over = restore_rows(reader, self.view.waiting_in_free_play) if is_gm else {}

    @property
    def rows(self) -> list[DeskRow]:
        return [*self.view.waiting_in_free_play, *self.view.rows]

    @property
    def unread(self) -> int:
        """How many rows have words that there was no time to read."""
        unread = self.offers.readings.unread if self.offers else set()
        return sum(row.character.id in unread for row in self.rows)

    @cached_property
    def sure(self) -> list[DeskChoice]:
        return [row.offer.moves[0][0] for row in self.rows if row.offer and row.is_sure]

    @cached_property
    def unpicked(self) -> list[DeskRow]:
        """Rows that most likely mean a move, are not sure which, and have had nothing from the GM."""
        return [
            row
            for row in self.rows
            if row.offer and row.offer.moves and row.offer.found.readings[0].action
            if not (row.is_sure or row.accepted or row.prose_post) and row.ruling.is_blank
        ]

    @cached_property
    def accepted(self) -> list[DeskChoice]:
        return [row.accepted.choice for row in self.rows if row.accepted]

    @cached_property
    def npc_text(self) -> str:
        kept = kept_in(_npc_box(self.reader)).unsent
        return kept.text if kept.begun_on == str(self.reader.state.turn.number) else ""

    @cached_property
    def npcs(self) -> list[NpcOffer]:
        if (offers := self.offers) is None:
            return []
        return [NpcOffer(each, offers.text_of(each.character.id)) for each in offers.of_npcs(self.npc_text)]

    @cached_property
    def sure_npcs(self) -> list[DeskChoice]:
        return [each.offer.moves[0][0] for each in self.npcs if each.offer.is_sure]

    def choices_for(self, verb: str) -> Iterable[DeskChoice]:
        if verb == "give_read":
            return (choice for each in self.npcs for choice, _ in each.offer.moves)
        if verb == "accept":
            offers = [row.offer for row in self.rows if row.offer]
            return (each for offer in offers for each in (*dict(offer.moves), offer.as_free_text))
        return self.sure if verb == "accept_all" else self.accepted


def _npc_box(reader: Reader) -> Box:
    return Box(reader.user.pk or 0, reader.campaign.pk, f"{reader.campaign.pk}/npc-deeds")


def keep_npc_text(reader: Reader, data: QueryDict) -> None:
    """Only if this page changed it, so that an older tab does not put back what it had."""
    text = markup.tidy(data.get("npc_deeds", ""))
    if "npc_deeds" in data and text != markup.tidy(data.get("npc_deeds_before", "")):
        at_most(len(text), limits.ACTION_CHARACTERS, "characters about the NPCs")
        save_unsent(_npc_box(reader), Unsent(text, begun_on=str(reader.state.turn.number)))


def press(request: SignedInRequest, reader: Reader, turn: int, verb: str, tokens: str) -> bool:
    """Returns whether all of it was done, and tells the GM why if not."""
    shown = set(tokens.split(","))
    named = {token.partition(".")[0] for token in shown if verb != "undo"}
    page = DeskPage(reader, lambda character: str(character) in named)
    choices = [each for each in page.choices_for(verb) if each.token in shown]
    write = {"undo": accepting.undo, "give_read": accepting.give_to_npcs}.get(verb, accepting.accept)
    outcome = write(request.user, reader.campaign.pk, turn, choices)
    for each in choices:
        if each.character in outcome.keys and reader.state.in_free_play(
            reader.state.characters[each.character]
        ):
            move_row(reader, each.key, outcome.keys[each.character])
    for refusal in outcome.refusals.values():
        messages.warning(request, refusal)
    if gone := len(shown) - len(choices):
        messages.warning(request, f"Left alone: {plural(gone, 'reading')} that {CHANGED}")
    return not (gone or outcome.refusals)
