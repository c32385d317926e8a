"""A new campaign from any turn of another, holding only what its maker may see."""

from contextlib import suppress

from django.db import transaction
from msgspec.structs import replace

from accounts.models import User
from accounts.rate_limits import check_rate
from engine.commands.campaign import MAX_TITLE
from engine.commands.fork import Fork
from engine.commands.known_rules import with_known_rules
from engine.commands.staging.beginning import MOST_IN_A_TURN
from engine.events import log
from engine.events.forum import MAIN_TEXT
from engine.packs.adopting import open_pack_of
from engine.packs.opening import open_pack
from engine.packs.trimming import text_for_players
from engine.refusal import Refusal
from engine.world.screen import Screen
from engine.world.state import State
from engine.world.thread import GAME, ThreadId
from games import markup
from games.appending.projector import VERSION
from games.archives.forked_pages import copy_pages, pictures_in
from games.composing.new_post import NewPost
from games.models import Campaign, FigureChange, Member, Picture, Post, Prose
from games.models.snapshots import state_at
from games.reads import revisions
from games.reads.history import PastTurn, past_turn, standing_turns
from games.reads.pictures import backdrops_in, is_shown, is_under_a_grid
from games.reads.posts import SeenPost, one_post, seen, visible_posts
from games.reads.reader import Reader, reader_of
from games.reads.wiki import with_texts
from games.rendering.moved_links import text_for_fork
from games.rendering.prose import uploaded_keys
from games.store.packs import is_shipped
from games.writes.acting import writing
from games.writes.placeholders import seat_placeholders
from games.writes.posts import write_post
from games.writes.quota import charge_for_campaign

PAGES: tuple[ThreadId, ...] = ("premise", "rules")


def fork_title(title: str) -> str:
    return f"{title[: MAX_TITLE - 7]} (fork)"


@transaction.atomic
def fork_campaign(user: User, campaign_id: int, turn: int | None = None, title: str = "") -> Campaign:
    """Forks a campaign at the end of a turn, by default the latest. Other members become placeholders."""
    check_rate(user, "campaign")
    source = reader_of(user, campaign_id)
    past = past_turn(source, turn)
    fork = Campaign.objects.create(projection_version=VERSION)
    maker = source.member or max(source.roster.members) + 1
    Member.objects.create(campaign=fork, number=maker, user=user, name=user.username)
    seat_placeholders(
        fork, {each: source.roster.name_of(each) for each in past.state.members if each != maker}
    )
    state = _copy_prose(source, fork, _with_known_pack(source, _with_sheet_rules(source, past)))
    # The maker may have lost a thread since that turn, or been let into one.
    state = replace(state, threads=source.state.threads)
    state = replace(state, listing=source.state.listing)
    _copy_pictures(source, fork, {state.battle_map, *(each.portrait for each in state.characters.values())})
    _copy_pictures(source, fork, {*backdrops_in(state)})
    pages = with_texts(source, source.pages.values())
    _copy_pictures(source, fork, {*pictures_in(source, pages)})
    with writing(fork.pk) as writer:
        writer.do(Fork(maker, title.strip() or fork_title(source.state.title), state, past.number))
        writer.open_turn(past.number + 1)
        copy_pages(writer, maker, source, pages)
    charge_for_campaign(user, fork.pk)
    for page in PAGES:
        for post in seen(source, visible_posts(source, thread=page, standing=Post.Standing.SHOWN), 1):
            _copy_post(user, post, fork, page)
    _write_opening(user, source, fork, past)
    return Campaign.objects.get(pk=fork.pk)


def _with_sheet_rules(source: Reader, past: PastTurn) -> State:
    """Adds the sheet rules that the maker knows of, which a player's view of the state lacks."""
    if past.state.screen != Screen():
        return past.state
    ending = standing_turns(source).filter(turn=past.number).values_list("seq", flat=True).first()
    whole = state_at(source.campaign.pk, ending or source.campaign.seq)
    changes = FigureChange.objects.seen_by(source.viewer).filter(campaign=source.campaign)
    figures = changes.filter(figure__startswith="condition:").values_list("figure", flat=True).distinct()
    return with_known_rules(past.state, whole.screen, {each.partition(":")[2] for each in figures})


def _with_known_pack(source: Reader, state: State) -> State:
    """The site's own packs are no secret. Of any other, a player gets only what they could read."""
    if (pack := open_pack_of(state)) is None:
        return state
    own = state.own
    if not (source.viewer.is_gm or source.viewer.unveiled is not None or is_shipped(pack.digest)):
        pack, own = open_pack(text_for_players(state, pack), forgiving=True), replace(own, switched_off=())
    return replace(state, own=replace(own, pack=pack.taken))


def _copy_prose(source: Reader, fork: Campaign, state: State) -> State:
    """Copies the prose that the state names, except other players' secret standing reactions."""
    named = log.digests_in(log.encode(state))
    rows = list(Prose.objects.seen_by(source.viewer).filter(campaign=source.campaign, digest__in=named))
    for row in rows:
        row.campaign, row.post = fork, None
    Prose.objects.bulk_create(rows)
    for row in rows:
        _copy_linked_pictures(source, fork, row.text)
    carried = {row.digest for row in rows}
    characters = {
        key: each if each.reactions_prose in carried else replace(each, reactions_prose=None)
        for key, each in state.characters.items()
    }
    return replace(state, characters=characters)


def _copy_pictures(source: Reader, fork: Campaign, keys: set[str | None]) -> None:
    for picture in Picture.objects.filter(campaign=source.campaign, key__in=keys).iterator(8):
        if is_under_a_grid(source, picture.key) and not is_shown(source, picture):
            continue
        picture.campaign, picture.uploader = fork, None
        Picture.objects.bulk_create([picture], ignore_conflicts=True)


def _copy_post(user: User, post: SeenPost, fork: Campaign, thread: ThreadId) -> None:
    """Copies a post as typed, or else with its rolls as words and its secrets for the GM alone."""
    text = text_for_fork(post.row, fork.pk, revisions.sources(post)[MAIN_TEXT])
    version = revisions.markup_version(post)
    if not post.rolls:
        with suppress(Refusal), transaction.atomic():
            _write(user, post.reader, fork, NewPost(text, thread, None, markup_version=version))
            return
    with suppress(Refusal, markup.MarkupError), transaction.atomic():
        totals = [f"{each['notation']} = {each['total']}" for each in post.rolls]
        _write(
            user,
            post.reader,
            fork,
            NewPost(markup.quotable(text, totals, with_secrets=True, version=version), thread, None),
        )


def _write_opening(user: User, source: Reader, fork: Campaign, past: PastTurn) -> None:
    """Posts where the fork came from, with the narration of that turn and of any stage it began."""

    def write(words: str) -> None:
        _write(user, source, fork, NewPost(words, character=None))

    title, home = markup.literal(source.state.title), source.campaign.get_absolute_url()
    if past.post is None:
        write(f"Forked from [url={home}]{title}[/url], before its first turn.")
        return
    told = one_post(source, past.post)
    words = f"Forked from [url={told.row.get_absolute_url()}]{title}[/url], at the end of turn {past.number}."
    try:
        with transaction.atomic():
            write(f"{words}\n\n{revisions.quoted(told)}")
    except Refusal:
        write(words)
    # A stage is narrated in the very append that publishes the turn.
    stages = visible_posts(source, turn=past.number + 1, at=told.row.at, standing=Post.Standing.SHOWN)
    for post in seen(source, stages.order_by("seq"), MOST_IN_A_TURN):
        _copy_post(user, post, fork, GAME)


def _write(user: User, source: Reader, fork: Campaign, post: NewPost) -> None:
    _copy_linked_pictures(source, fork, post.text)
    write_post(user, fork.pk, post)


def _copy_linked_pictures(source: Reader, fork: Campaign, text: str) -> None:
    """Copies the pictures that the text links to, if the maker may open them."""
    linked = Picture.objects.filter(campaign=source.campaign, key__in=uploaded_keys(text)).defer("webp")
    _copy_pictures(source, fork, {each.key for each in linked if is_shown(source, each)})
