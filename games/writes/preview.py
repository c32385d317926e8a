"""Shows a post as it would be, through the same checks as sending it. Nothing is stored or rolled."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from accounts.models import User
from accounts.rate_limits import check_rate
from engine.moves.composer import Understanding, understand
from engine.refusal import Forbidden
from games.reads.reader import Reader
from games.rendering.chips import unrolled_chip
from games.rendering.pieces import html_for
from games.rendering.prose import render_document, secret_label
from games.writes.new_post import NewPost, check_post


@dataclass(frozen=True)
class Preview:
    html: SafeString
    speaker: str
    action: str
    understood: Understanding | None
    # The members who could read it besides the GM, unless everyone could.
    only_for: list[str] | None


def preview(user: User, reader: Reader, post: NewPost) -> Preview:
    check_rate(user, "preview")
    if not reader.may_post:
        raise Forbidden("Only members post in this campaign. Join it first.")
    checked = check_post(post, reader.state, reader.roster, reader.member)
    text = checked.composition
    chips = [
        " ".join(unrolled_chip(each.expression.notation, each.label) for each in tag)
        for tag in text.rolls_by_tag
    ]
    # All of it is the writer's own text, so all of it is shown.
    character, state = checked.character, reader.state
    label = secret_label(state, character.id if character else None)
    pieces = render_document(
        text.document, [None] * len(text.audiences), chips, text.mentioned, reader.roster, label
    )
    action = text.action.text if text.action else ""
    return Preview(
        html_for(reader.viewer, pieces),
        character.name if character else user.username,
        action,
        understand(state, reader.member, character.id, action) if character and action else None,
        None if checked.audience is None else [reader.roster.name_of(each) for each in checked.audience],
    )
