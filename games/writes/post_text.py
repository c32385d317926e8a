"""Puts a composition on the record: its prose by audience, and a face for each new roll."""

from collections.abc import Sequence

from engine import dice
from engine.events import Fact
from engine.events.forum import MAIN_TEXT, Part, PostRolled, TextWritten
from games.rendering.prose import scope_of
from games.store.post_record import RollOnRecord
from games.store.writer import Writer
from games.writes.composition import Composition, WantedRoll


class PostText:
    """Writes the sections of one revision of one post."""

    def __init__(
        self, writer: Writer, post: int, revision: int = 0, earlier: Sequence[tuple[RollOnRecord, str]] = ()
    ) -> None:
        """`earlier` has the rolls that the post has already made, each with its label."""
        self.writer, self.post, self.revision = writer, post, revision
        self._unused = list(earlier)
        self._rolled = len(self._unused)

    def write(self, composition: Composition, section: int = MAIN_TEXT) -> None:
        document, writer = composition.document, self.writer
        numbers = self._roll_numbers(composition, section)
        for scope, audience in enumerate(composition.audiences):
            parts = tuple(
                Part(position, writer.keep_prose(part.source, audience, self.post))
                for position, part in enumerate(document.parts)
                if scope_of(part.secret) == scope
            )
            rolls = tuple(
                each
                for tag, each in zip(document.rolls, numbers, strict=True)
                if scope_of(tag.secret) == scope
            )
            mentions = tuple(
                member
                for mention, member in zip(document.mentions, composition.mentioned, strict=True)
                if scope_of(mention.secret) == scope
            )
            text = TextWritten(self.revision, parts, section, rolls, mentions, composition.bold_is_action)
            writer.append([Fact(text, audience)], self.post)

    def _roll_numbers(self, composition: Composition, section: int) -> list[tuple[int, ...]]:
        """A roll made before is never made again. It keeps its first label, and so its job."""
        wanted = [each for tag in composition.rolls_by_tag for each in tag]
        same_label = [self._earlier(each, section, each.label) for each in wanted]
        numbers = iter(
            [
                found or self._earlier(each, section, None) or self._roll(each, section, composition)
                for each, found in zip(wanted, same_label, strict=True)
            ]
        )
        return [tuple(next(numbers) for _ in tag) for tag in composition.rolls_by_tag]

    def _earlier(self, wanted: WantedRoll, section: int, label: str | None) -> int | None:
        for place, (roll, its_label) in enumerate(self._unused):
            made = (roll.event.roll.notation, roll.audience, roll.event.section)
            if made == (wanted.expression.notation, wanted.audience, section) and label in (None, its_label):
                del self._unused[place]
                return roll.event.number
        return None

    def _roll(self, wanted: WantedRoll, section: int, composition: Composition) -> int:
        writer, secret = self.writer, wanted.audience is not None
        self._rolled += 1
        address = dice.Address("forum", f"post:{self.post}", f"roll:{self._rolled}")
        roll = dice.roll(wanted.expression, writer.seeds.faces(address, secret=secret), composition.stats)
        label = writer.keep_prose(wanted.label, wanted.audience, self.post) if wanted.label else None
        rolled = PostRolled(self._rolled, roll, address, label, section, secret)
        writer.append([Fact(rolled, wanted.audience)], self.post)
        return self._rolled
