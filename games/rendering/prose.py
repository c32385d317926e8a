"""Renders a piece of a player's writing, with its secrets and its rolls."""

import re
from collections.abc import Iterator, Sequence
from typing import TypeVar

from django.urls import reverse

from engine.audience import Audience
from engine.ruleset import Ruleset
from engine.rulesets import ruleset_named
from engine.state import State
from games import markup
from games.rendering.chips import chip, shown_roll
from games.rendering.pieces import Piece
from games.store.post_record import PostRecord, Revision, RollOnRecord
from games.store.roster import Roster

T = TypeVar("T")
_UPLOADED = re.compile(r"/campaigns/\d+/pictures/([0-9a-f]{32})\.webp$")


def scope_of(secret: int | None) -> int:
    """Scope 0 is the text outside every secret; the secrets follow in order."""
    return 0 if secret is None else secret + 1


def secret_label(state: State, character: int | None) -> str:
    """What a character's private words are called in this game, such as Telepathy."""
    return (Ruleset if character is None else ruleset_named(state.ruleset)).whisper_label


def render_document(
    document: markup.Document,
    audiences: Sequence[Audience],
    chips: Sequence[str],
    mentioned: Sequence[int | None],
    roster: Roster,
    label: str,
) -> list[Piece]:
    links = {
        mention.name.casefold(): reverse("profile", args=[roster.name_of(member)])
        for mention, member in zip(document.mentions, mentioned, strict=True)
        if roster.has_account(member)
    }
    labels = [
        f"{label} to {', '.join(secret.names)}" if secret.names else "Only the author and the GM"
        for secret in document.secrets
    ]
    fragments = markup.render(document, chips=chips, mentions=links, secret_labels=labels)
    return [Piece(audiences[scope_of(each.secret)], each.html, each.text) for each in fragments]


def read_revision(record: PostRecord, revision: Revision) -> markup.Document:
    document = markup.parse(record.source(revision), bold_is_action=revision.scopes[0].bold_is_action)
    stored = sorted(
        (part.position, index, record.prose.text(part.prose))
        for index, scope in enumerate(revision.scopes)
        for part in scope.parts
    )
    # Audiences were fixed against the cut as it was made then. Under any other they could show a secret.
    if stored != [(place, scope_of(part.secret), part.source) for place, part in enumerate(document.parts)]:
        raise ValueError(f"The secrets of post {record.seq} no longer parse as they were stored.")
    return document


def rolls_by_tag(
    record: PostRecord, revision: Revision, document: markup.Document
) -> list[list[RollOnRecord]]:
    numbers = _in_text_order([tag.secret for tag in document.rolls], [each.rolls for each in revision.scopes])
    return [[record.rolls[number] for number in tag] for tag in numbers]


def render_revision(
    record: PostRecord, revision: Revision, roster: Roster, label: str = Ruleset.whisper_label
) -> list[Piece]:
    document = read_revision(record, revision)
    rolls = rolls_by_tag(record, revision, document)
    chips = [
        " ".join(
            chip(each.event.roll, record.label(each), mark="added in an edit" * each.in_edit) for each in tag
        )
        for tag in rolls
    ]
    mentioned = _in_text_order(
        [mention.secret for mention in document.mentions], [each.mentions for each in revision.scopes]
    )
    pieces = render_document(document, revision.audiences, chips, mentioned, roster, label)
    for each in (each for tag in rolls for each in tag):
        pieces.append(Piece(each.audience, "", rolls=(shown_roll(each.event.roll, record.label(each)),)))
    for picture in document.pictures:
        if key := uploaded_key(picture.url):
            pieces.append(Piece(revision.audiences[scope_of(picture.secret)], "", pictures=(key,)))
    return pieces


def uploaded_key(url: str) -> str | None:
    uploaded = _UPLOADED.search(url)
    return uploaded[1] if uploaded else None


def _in_text_order(secrets: Sequence[int | None], by_scope: Sequence[Sequence[T]]) -> list[T]:
    queues: list[Iterator[T]] = [iter(each) for each in by_scope]
    return [next(queues[scope_of(secret)]) for secret in secrets]
