"""The desk as its reader may see it: the actions in hand, and the worker's draft."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.safestring import SafeString

from engine.commands.turn import require_turn_poster
from engine.log import read_state
from engine.report import Report, report
from engine.state import Action, Character
from games.models import Desk
from games.reads.reader import Reader
from games.rendering.outcome import OutcomeRenderer
from games.rendering.pieces import html_for
from games.store.drafts import read_draft
from games.store.post_record import ProseShelf


@dataclass
class DeskRow:
    character: Character
    action: Action
    text: str
    is_sealed: bool
    outcome: SafeString


class DeskView:
    def __init__(self, reader: Reader) -> None:
        require_turn_poster(reader.state, reader.member)
        self.reader = reader
        self.row = Desk.objects.filter(campaign=reader.campaign, turn_seq=reader.campaign.turn_seq).first()
        self.prose = ProseShelf(reader.campaign.pk)

    @property
    def holder(self) -> int | None:
        return self.row.holder if self.row else None

    @property
    def is_mine(self) -> bool:
        """A lapsed claim is still its holder's to pick up, until someone else takes it."""
        return self.row is not None and self.row.poster == self.reader.member

    @property
    def is_publishing(self) -> bool:
        return self.row is not None and self.row.wanted == Desk.Wanted.PUBLISH

    @property
    def key(self) -> str:
        """The key of a draft that is there to be read and has not been overtaken, or nothing."""
        is_fresh = self.row is not None and self.row.draft_key == self.row.key(self.reader.campaign)
        return (
            self.row.draft_key if self.row and is_fresh and (self.is_mine or self.reader.viewer.is_gm) else ""
        )

    @cached_property
    def draft(self) -> Report | None:
        if self.row is None or not self.key:
            return None
        return report(read_state(self.reader.campaign.whole_state), read_draft(self.row.draft))

    @cached_property
    def _renderer(self) -> OutcomeRenderer | None:
        return OutcomeRenderer(self.draft, self.prose, self.reader.roster) if self.draft else None

    @cached_property
    def rows(self) -> list[DeskRow]:
        state, viewer = self.reader.state, self.reader.viewer
        self.prose.fetch(action.prose for action in state.actions.values())
        lines = {row.action.character: row.lines for row in self.draft.rows} if self.draft else {}
        return [
            DeskRow(
                state.characters[character],
                action,
                self.prose.text(action.prose),
                action == action.sealed(),
                html_for(viewer, self._renderer.lines(lines.get(character, [])) if self._renderer else ()),
            )
            for character, action in state.actions.items()
        ]

    @property
    def karma(self) -> SafeString:
        return html_for(self.reader.viewer, self._renderer.karma() if self._renderer else ())

    @property
    def narration(self) -> dict[int, str]:
        return self.row.narration(self.reader.member) if self.row else {}
