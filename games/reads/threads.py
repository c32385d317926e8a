"""A campaign's threads as one reader has them, with how lively each is."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Max

from engine.world.thread import Thread
from games.reads.posts import visible_posts
from games.reads.reader import Reader


@dataclass
class SeenThread:
    reader: Reader
    thread: Thread
    posts: int = 0
    last_post_at: datetime | None = None

    @property
    def title(self) -> str:
        return self.reader.title_of(self.thread)

    @property
    def audience(self) -> list[str] | None:
        """The names of those who read it besides the GMs, unless everyone does."""
        state, thread = self.reader.state, self.thread
        if thread.audience is None:
            return None
        if thread.line_of is not None:
            return self.reader.names_in(thread.audience)
        return [self.reader.roster.name_of(each) for each in state.non_gms() if state.admits(thread, each)]

    @property
    def is_listed(self) -> bool:
        """An unused line is listed only while its member is a player."""
        state, owner = self.reader.state, self.thread.line_of
        return owner is None or bool(self.posts) or (state.has_joined(owner) and not state.is_gm(owner))


def seen_threads(reader: Reader, *only: Thread) -> list[SeenThread]:
    """Returns these threads, or else all the reader's: the main one, the pinned, and then oldest first."""
    threads = only or reader.threads.values()
    rows = visible_posts(reader, thread__in=[each.id for each in threads]).values_list("thread")
    figures = {key: (count, at) for key, count, at in rows.annotate(Count("seq"), Max("at"))}
    found = [SeenThread(reader, each, *figures.get(each.id, (0, None))) for each in threads]
    listed = (each for each in found if only or each.is_listed)
    return sorted(listed, key=lambda each: (not each.thread.is_main, not each.thread.pinned))
