"""Appends a post's text to the log: its prose by audience, and the result of each new roll."""

from engine.dice import rolling
from engine.dice.faces import Address
from engine.events import Fact
from engine.events.forum import MAIN_TEXT, Part, PostRolled, TextWritten
from engine.world.audience import EVERYONE, Audience, shared
from games.appending.writer import Writer
from games.composing.composition import Composition, WantedRoll
from games.composing.roll_matching import kept_rolls
from games.rendering.prose import scope_of
from games.store.post_record import PostRecord


class PostText:
    """Writes the sections of one version of one post. For an edit, `record` is the post so far."""

    def __init__(self, writer: Writer, post: int, record: PostRecord | None = None) -> None:
        self.writer, self.post, self._record = writer, post, record
        self._rolled = len(record.rolls) if record else 0
        if record:
            writer.documents |= record.documents

    def write(self, composition: Composition, section: int = MAIN_TEXT, told: Audience = EVERYONE) -> None:
        """Appends one section's text. For an edit, `told` is the audience for whom something changes."""
        document, writer, record = composition.document, self.writer, self._record
        source = document.source
        writer.documents[source, composition.bold_is_action, document.version] = document
        numbers = self._roll_numbers(composition, section)
        earlier = record.current[section].audiences if record else []
        for scope, audience in enumerate(composition.audiences):
            restates = None
            if audience in earlier and shared(audience, told) != audience:
                restates, audience = earlier.index(audience), shared(audience, told)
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
                each
                for mention, each in zip(document.mentions, composition.mentioned, strict=True)
                if scope_of(mention.secret) == scope
            )
            lengths = tuple(each.length for each in mentions)
            revision = record.edits + 1 if record else 0
            text = TextWritten(
                revision,
                parts,
                section,
                rolls,
                tuple(each.member for each in mentions),
                composition.bold_is_action,
                restates,
                document.version,
                lengths if any(lengths) else (),
            )
            writer.append([Fact(text, audience)], self.post)

    def _roll_numbers(self, composition: Composition, section: int) -> list[tuple[int, ...]]:
        """Returns each tag's roll numbers, making only new rolls. An earlier roll keeps its label."""
        kept = iter(kept_rolls(self._record, section, composition) if self._record else ())
        return [
            tuple(next(kept, None) or self._roll(each, section, composition) for each in tag)
            for tag in composition.rolls_by_tag
        ]

    def _roll(self, wanted: WantedRoll, section: int, composition: Composition) -> int:
        writer, secret = self.writer, wanted.audience is not None
        self._rolled += 1
        address = Address("forum", f"post:{self.post}", f"roll:{self._rolled}")
        roll = rolling.roll(wanted.expression, writer.seeds.faces(address, secret=secret), composition.stats)
        label = writer.keep_prose(wanted.label, wanted.audience, self.post) if wanted.label else None
        rolled = PostRolled(self._rolled, roll, address, label, section, secret)
        writer.append([Fact(rolled, wanted.audience)], self.post)
        return self._rolled
