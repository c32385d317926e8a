"""Which threads a viewer has, and the audience of what is written in one."""

from engine.world.audience import EVERYONE, Audience, Viewer, only, shared, thread_mark, threads_in
from engine.world.state import State
from engine.world.thread import STANDARD, Thread, ThreadId, line_member, private_line


def threads_of(state: State, viewer: Viewer) -> list[Thread]:
    """Returns the threads that the viewer may open, oldest first, and then their private lines."""
    threads = [each for each in (STANDARD | state.threads).values() if state.admits(each, viewer.member)]
    members = state.members if viewer.is_gm else state.members.keys() & {viewer.member}
    return threads + [private_line(each) for each in members if each is not None]


def find_thread(state: State, member: int | None, key: ThreadId) -> Thread | None:
    """Returns the thread if the member may open it, so that a hidden one is like one that is not there."""
    if (owner := line_member(key)) is not None:
        line = private_line(owner)
        is_theirs = owner == member or state.is_gm(member)
        return line if is_theirs and owner in state.members and line.id == key else None
    thread = state.threads.get(key) or STANDARD.get(key)
    return thread if thread and state.admits(thread, member) else None


def in_character_threads(state: State) -> list[ThreadId]:
    return [key for key, each in (STANDARD | state.threads).items() if each.in_character]


def audience_in(thread: Thread, author: int | None) -> Audience:
    """Returns the audience of a post to the whole thread.

    It names a narrow thread by its mark, and not its members, so that it follows a change of them.
    """
    if thread.audience is EVERYONE or thread.number is None:
        return thread.audience
    return only([thread_mark(thread.number), author])


def spelt_out(state: State, audience: Audience) -> Audience:
    """Returns the audience with each thread's mark replaced by those who are in that thread now."""
    numbers = threads_in(audience)
    if audience is None or not numbers:
        return audience
    threads = [thread for each in numbers if (thread := state.threads.get(str(each)))]
    if any(each.audience is EVERYONE for each in threads):
        return EVERYONE
    admitted = (each for each in state.non_gms() if any(state.admits(thread, each) for thread in threads))
    return only([*(set(audience) - set(map(thread_mark, numbers))), *admitted])


def narrowed(state: State, wide: Audience, narrow: Audience) -> Audience:
    """Returns those who are in both audiences. `wide` may have a thread's mark."""
    return wide if narrow is EVERYONE else shared(spelt_out(state, wide), narrow)
