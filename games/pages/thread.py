"""Reading a thread: its pages, its live updates, and the ways to jump into it."""

from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest
from engine.events.wiki import PAGE_THREAD
from engine.world.thread import GAME, ThreadId
from games import limits
from games.addresses import address_of
from games.models import Post
from games.models.projections import CAMPAIGN_PAGES
from games.outages import if_there_is_room
from games.pages.campaign_page import button, campaign_page, members_page, number, tell
from games.pages.composer_form import ComposerForm
from games.reads import posts, search, unread
from games.reads.abridging import abridge_turns
from games.reads.catalogue import Catalogue
from games.reads.folding import Run, is_bookkeeping, runs_of
from games.reads.own_rules import Rulebook
from games.reads.packs import about_pack
from games.reads.panel import Panel
from games.reads.reader import Reader
from games.reads.wiki import url_of_post
from games.refusals import REFUSALS
from games.writes import read_marks

MOST_UPDATES = 100


def thread_url(campaign_id: int, thread: str, post: int | None = None, **query: int) -> str:
    if thread in CAMPAIGN_PAGES:
        return address_of("campaign_page", campaign_id, thread)
    path = (
        address_of("thread", campaign_id) if thread == GAME else address_of("any_thread", campaign_id, thread)
    )
    return path + (f"?{urlencode(query)}" if query else "") + (f"#post-{post}" if post else "")


def _rows(request: HttpRequest, reader: Reader, thread: ThreadId) -> QuerySet[Post]:
    character = number(request, "character")
    rows = posts.visible_posts(reader, thread=reader.thread(thread).id)
    if character is not None:
        return rows.filter(character=character)
    return rows if "votes" in request.GET else posts.without_bare_votes(reader, rows)


def _is_marked(request: HttpRequest) -> bool:
    """One character's posts leave out those between them, so reading them moves no mark."""
    return request.user.is_authenticated and number(request, "character") is None


@campaign_page
def thread_page(request: HttpRequest, reader: Reader, thread: ThreadId) -> HttpResponse:
    first, end = number(request, "from"), number(request, "before")
    if first is None:
        page = posts.page_before(reader, _rows(request, reader, thread), end)
    else:
        page = posts.page_from(reader, _rows(request, reader, thread), first)
    # A link to a roll leads to the page that begins with its post.
    abridge_turns(reversed(page.posts) if first is None else page.posts)
    context: dict[str, Any] = {
        "reader": reader,
        "thread": reader.thread(thread),
        "page": page,
        "runs": runs_of(page.posts),
        "character": number(request, "character"),
        "with_votes": "votes" in request.GET,
        "speaker": reader.state.characters.get(number(request, "character") or 0),
        "panel": Panel(reader),
        "form": ComposerForm(reader, thread) if reader.may_post_in(thread) else None,
    }
    if page.posts and _is_marked(request):
        top, marks = page.posts[0].id, unread.marks_of([reader])
        firsts = unread.unread_beside(reader, marks, thread, top)
        context |= {"first_unread": firsts, "has_unread_before": thread in firsts}
        with if_there_is_room():
            read_marks.mark_read(reader, thread, top, page.posts[-1].id, marks)
    return render(request, "games/thread.html", context)


@campaign_page
def updates(request: HttpRequest, reader: Reader, thread: ThreadId) -> HttpResponse:
    """What has changed since the page's cursor.

    A page that is in sight, and at the thread's end, sends `reading`: its cursor when it was last in sight.
    """
    after = number(request, "after") or 0
    changed = posts.changed_since(reader, _rows(request, reader, thread), after, MOST_UPDATES)
    has_more, read_to = len(changed) == MOST_UPDATES, number(request, "reading") or after
    if "reading" in request.GET and read_to < reader.campaign.seq and not has_more and _is_marked(request):
        with if_there_is_room():
            read_marks.mark_read(reader, thread, read_to + 1, reader.campaign.seq)
    context = {
        "reader": reader,
        "thread": reader.thread(thread),
        "posts": changed,
        "panel": Panel(reader),
        "more": has_more,
    }
    return render(
        request, "games/updates.html", context | {"folds": _folds(request, reader, thread, changed)}
    )


def _folds(
    request: HttpRequest, reader: Reader, thread: ThreadId, changed: list[posts.SeenPost]
) -> list[Run]:
    """The folds of the latest page that these posts are in."""
    if not (notes := {each.id for each in changed if is_bookkeeping(each)}):
        return []
    runs = runs_of(posts.page_before(reader, _rows(request, reader, thread), None).posts)
    return [run for run in runs if run.is_folded and any(each.id in notes for each in run.posts)]


def _go_to(reader: Reader, post: Post) -> HttpResponse:
    """The latest page if the post is on it, so that the composer and what came before are there too."""
    if post.thread == PAGE_THREAD:
        return redirect(url_of_post(reader, post.seq))
    rows, query = posts.visible_posts(reader, thread=post.thread), {}
    usual = posts.without_bare_votes(reader, rows)
    if post.is_bare_vote and not usual.filter(seq=post.seq).exists():
        query["votes"] = 1
    else:
        rows = usual
    if rows.filter(seq__gt=post.seq)[: limits.POSTS_PER_PAGE].count() == limits.POSTS_PER_PAGE:
        query["from"] = post.seq
    return redirect(thread_url(reader.campaign.pk, post.thread, post.seq, **query))


@campaign_page
def permalink(request: HttpRequest, reader: Reader, post_id: int) -> HttpResponse:
    return _go_to(reader, posts.one_post(reader, post_id).row)


@campaign_page
def whole_post(request: HttpRequest, reader: Reader, post_id: int) -> HttpResponse:
    """For a page that has abridged it."""
    post = posts.one_post(reader, post_id)
    if post.row.thread == PAGE_THREAD:
        return _go_to(reader, post.row)
    return render(request, "games/post.html", {"post": post})


@campaign_page
def first_unread(request: HttpRequest, reader: Reader, thread: ThreadId) -> HttpResponse:
    rows = posts.visible_posts(reader, thread=reader.thread(thread).id).order_by("seq")
    rows = posts.without_bare_votes(reader, rows)
    first = unread.first_unread([reader])[0].get(thread)
    post = rows.last() if first is None else rows.filter(seq=first).first()
    return _go_to(reader, post) if post else redirect(thread_url(reader.campaign.pk, thread))


@require_POST
@members_page
def mark_unread(request: SignedInRequest, reader: Reader, post_id: int) -> HttpResponse:
    """Leads away from the thread, whose page would mark the post as read again."""
    read_marks.mark_unread(reader, posts.one_post(reader, post_id).row.thread, post_id)
    tell(request, f"That post in {reader.state.title}, and all after it, are marked as unread.")
    return redirect("home")


@button
def mark_all_read(request: SignedInRequest, reader: Reader, thread: ThreadId) -> str:
    """Up to what there was when the page was loaded."""
    last = min(number(request, "to") or 0, reader.campaign.seq)
    read_marks.mark_read(reader, reader.thread(thread).id, 0, last)
    return "The thread is marked as read."


@campaign_page
def jump_to_turn(request: HttpRequest, reader: Reader) -> HttpResponse:
    turn = number(request, "turn")
    rows = posts.visible_posts(reader, thread=GAME, turn=turn or 0, undone_by=None)
    post = rows.order_by("is_bare_vote", "seq").first()
    if post is None:
        messages.warning(request, f"That turn has no posts. Turn {reader.state.turn.number} is in play.")
        return redirect(reader.campaign)
    return _go_to(reader, post)


@campaign_page
def search_page(request: HttpRequest, reader: Reader) -> HttpResponse:
    words = request.GET.get("q", "").replace("\0", " ").strip()
    context: dict[str, Any] = {"reader": reader, "words": words}
    try:
        if words:
            page = posts.page_before(reader, search.matching_posts(reader, words), number(request, "before"))
            excerpts = search.excerpts(reader, words, [post.id for post in page.posts])
            context |= {"page": page, "found": [(post, excerpts.get(post.id)) for post in page.posts[::-1]]}
            context["pages"] = [] if page.has_later else search.pages_titled(reader, words)
    except REFUSALS as refusal:
        context["problem"] = str(refusal)
    return render(request, "games/search.html", context)


def post_of_page(reader: Reader, thread: ThreadId) -> posts.SeenPost | None:
    rows = posts.visible_posts(reader, thread=thread, standing=Post.Standing.SHOWN)
    return next(iter(posts.seen(reader, rows, 1)), None)


@campaign_page
def written_page(request: HttpRequest, reader: Reader, thread: ThreadId) -> HttpResponse:
    """The premise, or the house rules."""
    context = {
        "reader": reader,
        "thread": thread,
        "heading": CAMPAIGN_PAGES[thread],
        "post": post_of_page(reader, thread),
        "rulebook": Rulebook(reader.state),
    }
    if thread == "rules" and (pack := about_pack(reader)):
        context |= {"pack": pack, "kinds": Catalogue(reader).kinds}
    return render(request, "games/written_page.html", context)
