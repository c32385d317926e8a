"""The campaigns that bots play before anything is measured."""

from itertools import cycle, islice

from benchmarks.bots import Table
from benchmarks.prose import sentences
from benchmarks.scale import Scale
from engine.world.thread import GAME
from games.composing.new_post import NewPost
from games.models import Campaign, Notice, Post
from games.writes.acting import writing
from games.writes.posts import add_post

# Enough for a page of posts.
TURNS_TO_A_PAGE = 7
TALK_AT_ONCE = 250


def played(title: str) -> Table:
    return Table(Campaign.objects.get(title=title).pk)


def play(database: str, scale: Scale) -> None:
    {"long": _long, "archived": _archived, "tables": _tables}[database](scale)
    # As the courier and the players would have, had the turns been days apart.
    Notice.objects.update(is_read=True, due_at=None)


def _long(scale: Scale) -> None:
    """Its talk comes late, so that the first page, the last page and the folded events are all of play."""
    _short(scale)
    table = Table.start_with_everything("long")
    table.play_turns(scale.long_turns - TURNS_TO_A_PAGE)
    while table.row.seq < scale.folded_events:
        table.play_turn()
    posts = Post.objects.filter(campaign_id=table.id, thread=GAME)
    while (wanted := scale.long_posts - posts.count()) > 0:
        with writing(table.id) as writer:
            for user in islice(cycle(table.players), min(wanted, TALK_AT_ONCE)):
                add_post(writer, user, NewPost(sentences(table.choices), character=None))
    table.play_turns(TURNS_TO_A_PAGE)


def _short(scale: Scale) -> None:
    Table.start_with_everything("short").play_turns(scale.short_turns)


def _archived(scale: Scale) -> None:
    Table.start("short").play_turns(scale.archived_turns)
    Table.start("long").play_turns(10 * scale.archived_turns)


def _tables(scale: Scale) -> None:
    for number in range(scale.tables[0]):
        table = Table.start_with_everything(f"table-{number}")
        table.play_turns(TURNS_TO_A_PAGE)
        table.post_actions()
