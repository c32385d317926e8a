"""Who is at a campaign's table, and who is waiting to be."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from engine.commands.seats import holding_seats, is_flagged, owner_of, seated
from engine.play.report import Status, status_block
from engine.refusal import Refusal
from engine.world.character import Character
from engine.world.member import Member
from engine.world.seat import Seat
from engine.world.viewer_filter import seen_by
from games.fingerprints import fingerprint
from games.models import Application, Post, StandingOrder
from games.reads.posts import SeenPost, seen, visible_posts
from games.reads.reader import Reader, whole_state_of
from games.reads.seating.line import read_wanted
from games.reads.seating.sheet_versions import changes_since
from games.reads.seating.vacancy import GmPresence, gm_presence
from games.reads.sheets import Sheet, sheet_of


@dataclass
class SeatedCharacter:
    character: Character
    seat: Seat
    is_flagged: bool
    # Only for its player and the GM.
    has_order: bool


@dataclass
class TableMember:
    member: Member
    name: str
    characters: list[SeatedCharacter]


@dataclass
class InLine:
    application: Application
    name: str
    # Whether the reader is the applicant or a GM. The rest is only for them.
    is_privy: bool = False
    pitch: SeenPost | None = None
    # The sheet as it would be, in brief and whole, or why it could not be made now.
    sheet: Status | None = None
    whole_sheet: Sheet | None = None
    problem: str = ""
    # How the sheet differs from the one sent before it.
    changes: Sequence[str] = ()
    # Those of the GM's own entries that the sheet names. Only for the GM.
    gm_entries: Sequence[str] = ()

    @property
    def version(self) -> str | None:
        return fingerprint(self.application.character) if self.sheet or self.problem else None


@dataclass
class TableView:
    reader: Reader

    @property
    def members(self) -> list[TableMember]:
        state, orders = self.reader.state, self._standing_orders()
        characters = [
            SeatedCharacter(c, state.seat(c.id), is_flagged(state, c.id), c.id in orders)
            for c in state.characters.values()
        ]
        return [
            TableMember(
                member,
                self.reader.roster.name_of(member.id),
                [each for each in characters if owner_of(state, each.character) == member.id],
            )
            for member in sorted(state.members.values(), key=lambda each: each.role != "gm")
            if member.role != "guest"
        ]

    @cached_property
    def removed(self) -> list[TableMember]:
        return [each for each in self._outsiders() if each.member.removed]

    @cached_property
    def guests(self) -> list[TableMember]:
        """The members who have posted without joining, have left, or once asked for a seat."""
        in_line = {each.application.member for each in self.line}
        return [
            each for each in self._outsiders() if not each.member.removed and each.member.id not in in_line
        ]

    @property
    def seats_taken(self) -> int:
        return len(holding_seats(self.reader.state))

    @cached_property
    def line(self) -> list[InLine]:
        """The applications that the reader may see. One that awaits approval is for its maker and the GM."""
        rows = Application.objects.filter(campaign=self.reader.campaign)
        posts = [each.pitch for each in rows if each.pitch and self._is_privy(each)]
        shown = visible_posts(self.reader, seq__in=posts, standing=Post.Standing.SHOWN)
        pitches = {each.id: each for each in seen(self.reader, shown, len(posts), with_rolls=False)}
        return [
            self._in_line(each, pitches.get(each.pitch or 0))
            for each in rows
            if each.stage != Application.Stage.APPLIED or self._is_privy(each)
        ]

    @property
    def applied(self) -> list[InLine]:
        return [each for each in self.line if each.application.stage == Application.Stage.APPLIED]

    @property
    def offered(self) -> list[InLine]:
        return [each for each in self.line if each.application.stage == Application.Stage.OFFERED]

    @property
    def waiting(self) -> list[InLine]:
        return [each for each in self.line if each.application.stage == Application.Stage.WAITING]

    @cached_property
    def gm_presence(self) -> GmPresence:
        return gm_presence(self.reader.campaign, self.reader.state, timezone.now())

    def _outsiders(self) -> list[TableMember]:
        """Returns, to the GM alone, the guests and removed members who still have an account."""
        state, roster = self.reader.state, self.reader.roster
        return [
            TableMember(each, roster.name_of(each.id), [])
            for each in state.members.values()
            if self.reader.viewer.is_gm and each.role == "guest" and roster.has_account(each.id)
        ]

    def _standing_orders(self) -> set[int]:
        """Returns the characters with a standing order that the reader plays, has lent, or runs as GM."""
        reader, state = self.reader, self.reader.state
        if reader.member is None:
            return set()
        privy = (
            c for c in state.party() if reader.viewer.is_gm or reader.member in (c.member, owner_of(state, c))
        )
        return StandingOrder.characters_in(reader.campaign) & {each.id for each in privy}

    def _is_privy(self, application: Application) -> bool:
        return self.reader.viewer.is_gm or application.member == self.reader.member

    def _in_line(self, application: Application, pitch: SeenPost | None) -> InLine:
        name = self.reader.roster.name_of(application.member)
        entry = InLine(application, name, self._is_privy(application), pitch)
        if not (application.character and entry.is_privy):
            return entry
        whole_state, wanted = whole_state_of(self.reader.campaign), read_wanted(application.character)
        try:
            character, after = wanted.tried(whole_state, application.member)
        except Refusal as refusal:
            entry.problem = str(refusal)
            return entry
        after = seen_by(self.reader.viewer, after)
        entry.sheet = next(each for each in status_block(after) if each.character == character.id)
        entry.whole_sheet = sheet_of(after, after.characters[character.id])
        if earlier := application.earlier_characters:
            entry.changes = changes_since(self.reader.state, application, fingerprint(earlier[-1]))
        if self.reader.viewer.is_gm:
            entry.gm_entries = wanted.gm_entries(whole_state, character)
        return entry


def own_seat(reader: Reader, character: int) -> tuple[Character, str]:
    """The character and its standing order, for its player, its lender and the GM."""
    try:
        sheet = seated(reader.state, reader.member, character)
    except Refusal as refusal:
        raise PermissionDenied(str(refusal)) from refusal
    orders = StandingOrder.objects.filter(campaign=reader.campaign, character=character)
    return sheet, orders.values_list("text", flat=True).first() or ""
