"""Writing, editing and withdrawing posts."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.http import Http404

from accounts.models import User
from accounts.rate_limits import check_rate
from engine.commands.campaign import Visit, require_not_removed
from engine.commands.command import require_gm
from engine.commands.turn import DeclareAction, WithdrawAction
from engine.events import Fact
from engine.events.forum import MAIN_TEXT, PostEdited, PostWithdrawn, PostWritten, Thread
from engine.events.turn import ActionTaken
from engine.refusal import Forbidden, OutOfTurn, Refusal
from engine.state import Action, Character, State
from engine.turn import Seeds
from games import limits
from games.models import Post
from games.models.projections import CAMPAIGN_PAGES
from games.notices import notify
from games.pacing.clock import note_life
from games.reads.posts import NO_POST
from games.rendering.prose import read_revision
from games.store.entries import entries_of_post
from games.store.post_record import PostRecord
from games.store.writer import Writer
from games.writes.acting import acting
from games.writes.addressees import Addressees
from games.writes.characters import where_action_went
from games.writes.composition import Composition, WrittenAction, action_in, compose, secrets_in, tidied
from games.writes.new_post import NewPost, check_post, check_whispers, why_no_action
from games.writes.post_text import PostText


@dataclass(frozen=True)
class Posted:
    post: int
    # What became of its action, to tell the writer.
    notice: str = ""


def write_post(user: User, campaign_id: int, post: NewPost) -> Posted:
    check_rate(user, "post")
    with acting(user, campaign_id) as (writer, _):
        return add_post(writer, user, post)


def add_post(writer: Writer, user: User, post: NewPost) -> Posted:
    member = writer.roster.enrol(writer.campaign.pk, user)
    writer.do(Visit(member))
    if post.thread in CAMPAIGN_PAGES:
        _check_new_page(writer, member, post.thread)
    checked = check_post(post, writer.state, writer.roster, member)
    character = checked.character.id if checked.character else None
    seq = writer.next_seq
    head = PostWritten(member, post.thread, writer.state.turn.number, character)
    writer.append([Fact(head, checked.audience)], seq)
    PostText(writer, seq).write(checked.composition)
    if character is None or checked.composition.action is None:
        return Posted(seq)
    return Posted(seq, _declare(writer, member, character, checked.composition.action, seq, writer.seeds))


def edit_post(user: User, campaign_id: int, seq: int, texts: Mapping[int, str]) -> Posted:
    """`texts` is by section. A section that is left out stays as it is."""
    check_rate(user, "post")
    with acting(user, campaign_id) as (writer, member):
        post = shown_post(writer, member, seq)
        if member is None or not post.editable_by(writer.state.viewer(member)):
            raise Forbidden("Only its author may edit a post.")
        writer.do(Visit(member))
        record = PostRecord(campaign_id, entries_of_post(campaign_id, seq))
        changed = _changed_sections(writer, member, record, texts)
        if not changed:
            return Posted(seq)
        if record.edits >= limits.EDITS_PER_POST:
            raise Refusal(f"A post may be edited {limits.EDITS_PER_POST} times. Write a new one.")
        writer.append([Fact(PostEdited(member), record.audience)], seq)
        text = PostText(
            writer, seq, record.edits + 1, [(each, record.label(each)) for each in record.rolls.values()]
        )
        for section, composition in changed.items():
            text.write(composition, section)
        if record.head.character is None:
            return Posted(seq)
        if post.undone_by and not _standing_action(writer, record.head.character, seq):
            return Posted(seq)
        return Posted(seq, _amend(writer, member, record, record.head.character, changed[MAIN_TEXT]))


def withdraw_post(user: User, campaign_id: int, seq: int) -> Posted:
    with acting(user, campaign_id) as (writer, member):
        require_not_removed(writer.state, member)
        post = shown_post(writer, member, seq)
        if member is None or not (member == post.author or writer.state.is_gm(member)):
            raise Forbidden("Only its author or the GM may withdraw a post.")
        if post.is_turn or post.thread in CAMPAIGN_PAGES:
            raise Refusal("A turn post or a campaign's page cannot be withdrawn. Edit it instead.")
        writer.append([Fact(PostWithdrawn(member), post.shown_to)], seq)
        return Posted(seq, drop_action_of(writer, member, post.character, seq))


def visible_post(writer: Writer, member: int | None, seq: int) -> Post:
    post = Post.objects.seen_by(writer.state.viewer(member)).filter(campaign=writer.campaign, seq=seq).first()
    if post is None:
        raise Http404(NO_POST)
    return post


def shown_post(writer: Writer, member: int | None, seq: int) -> Post:
    post = visible_post(writer, member, seq)
    if post.standing != Post.Standing.SHOWN:
        raise OutOfTurn(f"This post has been {post.standing}.")
    return post


def drop_action_of(writer: Writer, member: int | None, character: int | None, post: int) -> str:
    """Withdraws the post's action, if it has one that is not yet locked into a closed turn."""
    state = writer.state
    if character is None or _standing_action(writer, character, post) is None:
        return ""
    name, late = state.characters[character].name, state.late_actions.get(character)
    if (state.is_late(character) or _is_asked_about(state, character)) and not (late and late.post == post):
        return f"Turn {state.turn.number} has closed, so {name}'s action stays in it."
    writer.do(WithdrawAction(member, character), post)
    return f"{name}'s action is withdrawn."


def _is_asked_about(state: State, character: int) -> bool:
    """An action that was sent back may be replaced in the closed turn, but not taken out of it."""
    return state.turn.phase != "open" and character in state.questions


def _check_new_page(writer: Writer, member: int, thread: Thread) -> None:
    require_gm(writer.state, member, "write the campaign's pages")
    if Post.objects.filter(campaign=writer.campaign, thread=thread, standing=Post.Standing.SHOWN).exists():
        raise OutOfTurn("This page has been written already. Edit it instead.")


def _changed_sections(
    writer: Writer, member: int, record: PostRecord, texts: Mapping[int, str]
) -> dict[int, Composition]:
    addressees = Addressees(writer.state, writer.roster, member)
    character = writer.state.characters.get(record.head.character or 0)
    changed = {}
    for section, text in texts.items():
        revision = record.current.get(section)
        if revision is None or not writer.state.viewer(member).sees(revision.audiences[0]):
            raise Refusal(f"This post has no section {section}.")
        if tidied(text) == record.source(revision):
            continue
        if not all(map(writer.state.viewer(member).sees, revision.audiences)):
            raise Forbidden("A GM has added to this text in private, so only a GM can edit it now.")
        bold = revision.scopes[0].bold_is_action
        earlier = secrets_in(read_revision(record, revision), revision.audiences)
        composition = compose(
            text,
            addressees,
            member,
            revision.audiences[0],
            character,
            bold_is_action=bold,
            earlier=earlier,
            stored=record.source(revision),
        )
        if not composition.document.parts and not record.head.is_turn:
            raise Refusal("The post would be empty. Withdraw it instead.")
        if composition.action and character is None and not record.head.is_turn:
            raise Refusal(why_no_action(record.head.thread, writer.state, member))
        written = secrets_in(composition.document, composition.audiences)
        names = [list(each.names) for each in written if each not in earlier]
        check_whispers(writer.state, member, character, addressees, names)
        changed[section] = composition
    return changed


def _declare(
    writer: Writer, member: int, character: int, action: WrittenAction, post: int, dice: Seeds | None = None
) -> str:
    """With dice, a move in free play resolves at once. An edit has none, so that it cannot roll again."""
    prose, was_asked = (
        writer.keep_prose(action.text, action.audience, post),
        character in writer.state.questions,
    )
    writer.do(
        DeclareAction(member, character, action.text, prose, post, action.audience, dice, writer.next_seq),
        post,
    )
    _tell_the_gm(writer, member, writer.state.characters[character], was_asked)
    return where_action_went(writer, character)


def _tell_the_gm(writer: Writer, member: int, actor: Character, was_asked: bool) -> None:
    """Of an action that no deadline will bring to their desk."""
    state = writer.state
    if state.is_gm(member):
        return
    if was_asked:
        notify(writer, "desk", state.gms(), f"{actor.name} has answered your question with a new action.")
    if state.in_free_play(actor):
        note_life(writer)
        if state.waiting_action(actor.id):
            notify(writer, "desk", state.gms(), f"{actor.name}'s action waits for you, in free play.")


def _standing_action(writer: Writer, character: int, post: int) -> Action | None:
    actions = (writer.state.late_actions.get(character), writer.state.actions.get(character))
    return next((action for action in actions if action and action.post == post), None)


def _amend(writer: Writer, member: int, record: PostRecord, character: int, now: Composition) -> str:
    """An edit touches the game only where it changes the action, and never reaches into a published turn."""
    revision = record.current[MAIN_TEXT]
    if action_in(read_revision(record, revision), revision.audiences) == now.action:
        return ""
    if any(isinstance(fact.event, ActionTaken) for fact in record.first_facts):
        return "This post's action has been resolved, so the edit declares none. Write a new post to act."
    if now.action is None:
        return drop_action_of(writer, member, character, record.seq)
    if record.head.turn != writer.state.turn.number and not _standing_action(writer, character, record.seq):
        return f"Turn {record.head.turn} is over, so the edit declares no action. Write a new post to act."
    return _declare(writer, member, character, now.action, record.seq)
