"""What stands under a post: the action that was chosen for it and, for its author, what may still be."""

from dataclasses import dataclass
from html import unescape

from engine.events.forum import MAIN_TEXT
from engine.refusal import Refusal
from engine.world.action import Action
from games.composing.choices import Choices, action_in_words
from games.composing.choosing import action_to_replace, has_acted, may_choose, waiting_action_of
from games.composing.kept_readings import kept_choices
from games.reads.posts import SeenPost
from games.rendering.prose import read_revision
from games.store.post_record import PostRecord

ACTION_TAG = '<span class="action">'


@dataclass(frozen=True)
class PostAction:
    # The action that waits, in words.
    declared: str = ""
    is_secret: bool = False
    # Whether the reader may open its choices.
    is_open: bool = False
    choices: Choices | None = None


def action_under(post: SeenPost, *, asked: bool = False) -> PostAction | None:
    """Unless `asked`, prose is read only in the latest few posts of a writer who has yet to choose."""
    row, state = post.row, post.reader.state
    if row.character is None or not post.is_shown:
        return None
    waiting = waiting_action_of(state, row.character, post.id)
    if ACTION_TAG in post.html:
        # The tag says it already, unless a move was chosen for words that do not begin with its name.
        if not (waiting and waiting.move) or f"{ACTION_TAG}{waiting.move.name}" in post.html.lower():
            return None
        words = action_in_words(state, waiting)
        return None if ACTION_TAG + words in unescape(post.html) else PostAction(words)
    is_open = _is_open(post, row.character, waiting)
    if waiting:
        choices = _choices(post, row.character, _record(post)) if asked and is_open else None
        return PostAction(action_in_words(state, waiting), waiting.audience != row.shown_to, is_open, choices)
    return _undeclared(post, row.character, asked) if is_open else None


def _is_open(post: SeenPost, character: int, waiting: Action | None) -> bool:
    reader, row = post.reader, post.row
    if not (post.is_own and post.may_answer):
        return False
    if not may_choose(reader.state, character, post.id, row.turn, reader.closed_at):
        return False
    is_theirs = reader.viewer.is_gm or character in reader.viewer.characters
    return is_theirs and bool(waiting or not row.undone_by)


def _undeclared(post: SeenPost, character: int, asked: bool) -> PostAction | None:
    state = post.reader.state
    actor, standing = state.characters[character], action_to_replace(state, character)
    if standing and post.id < (standing.post or 0) and not asked:
        return None
    is_free_play = state.in_free_play(actor)
    latest = [each for each in post.reader.latest_posts if each.character == character]
    own = next((each for each in (latest[:1] if is_free_play else latest) if each.post == post.id), None)
    if own is None and (is_free_play or not asked):
        return None
    record = _record(post)
    if MAIN_TEXT not in record.current or (is_free_play and has_acted(record)):
        return None
    if not asked and (standing or (own and own.is_talk) or state.seat(character).steered):
        return PostAction(is_open=True)
    if not (choices := _choices(post, character, record)):
        return None
    # No turn waits for these, and most of what they post is talk.
    is_shown = asked or choices.seems_a_move or not (actor.is_npc or is_free_play)
    return PostAction(is_open=True, choices=choices if is_shown else None)


def _record(post: SeenPost) -> PostRecord:
    return PostRecord.load(post.row.campaign_id, post.id)


def _choices(post: SeenPost, character: int, record: PostRecord) -> Choices | None:
    reader, revision = post.reader, record.current.get(MAIN_TEXT)
    try:
        if revision is None or read_revision(record, revision).actions:
            return None
        text = record.source(revision)
        return kept_choices(reader.state, reader.member, character, text, revision.audiences)
    except Refusal:
        return None
