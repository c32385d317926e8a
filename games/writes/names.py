"""Renaming a character, a room or an item, and erasing a name from the past as well."""

from typing import NamedTuple

from django.db import transaction

from accounts.models import User
from accounts.rate_limits import check_rate
from engine.events import log
from engine.history.renaming.changes import facts_between
from engine.history.renaming.replacement import Replacement
from games import markup
from games.appending.erasing import erase_from_log
from games.appending.writer import Writer, appending
from games.models import Prose, Report
from games.reads.names import Moderator, NameChange, moderator_of, plan_of
from games.writes.acting import writing
from games.writes.name_rows import correct_sent_turns, erase_from_rows, follow_in_orders, follow_on_desk

STILL_SPELT = "Its words still spell a name that was erased."


class Changed(NamedTuple):
    """The new name, and the posts whose text still contains the erased one."""

    name: str
    posts: list[int]


@transaction.atomic
def change_name(user: User, campaign_id: int, asked: NameChange, report_id: int | None = None) -> Changed:
    moderator_of(user, campaign_id, report_id)
    check_rate(user, "report" if asked.erase else "post")
    with writing(campaign_id, even_archived=True) as writer:
        writer.save()
        moderator, before = moderator_of(user, campaign_id, report_id), writer.state
        plan = plan_of(moderator, asked)
        if plan.rename:
            change = plan.rename.replacement(before)
            writer.do(plan.rename)
            follow_in_orders(writer, before, change)
            follow_on_desk(writer, before, change)
        if plan.erasure:
            renamed = writer.state
            _erase_loose_prose(writer, plan.erasure)
            follow_on_desk(writer, renamed, plan.erasure)
            correct_sent_turns(writer, plan.erasure)
        before = writer.state
    if plan.erasure:
        erase_from_log(campaign_id, moderator.member, plan.erasure)
        with appending(campaign_id) as writer:
            follow_in_orders(writer, before, plan.erasure)
            follow_on_desk(writer, before, plan.erasure)
            erase_from_rows(writer, plan.erasure)
        _report_posts(user, moderator, plan.posts)
    return Changed(plan.new, plan.posts)


def _erase_loose_prose(writer: Writer, change: Replacement) -> None:
    """Erases the name from prose that belongs to no post, such as a stage's narration.

    What the game still uses is written again with the new name.
    """
    rows = [
        row for row in Prose.objects.filter(campaign=writer.campaign, post=None) if change.is_in(row.text)
    ]
    state = log.encode(writer.state)
    narrations = {each.narration for each in writer.state.screen.plot.stages.values()}
    in_markup = Replacement(change.old, markup.literal(change.new))
    for row in (row for row in rows if row.digest in state):
        text = (in_markup if row.digest in narrations else change).in_text(row.text)
        state = state.replace(row.digest, writer.keep_prose(text, row.shown_to, None))
    writer.append(facts_between(writer.state, log.read_state(state)))
    Prose.objects.filter(campaign=writer.campaign, digest__in=[row.digest for row in rows]).delete()


def _report_posts(admin: User, moderator: Moderator, posts: list[int]) -> None:
    """Reports the posts, because an admin can erase a private campaign's posts only through reports."""
    report = moderator.report
    if report is None or moderator.campaign.access != "private":
        return
    reported = set(Report.objects.filter(campaign=report.campaign).values_list("post", flat=True))
    Report.objects.bulk_create(
        Report(
            campaign=report.campaign,
            post=post,
            reporter=admin,
            seen_as_member=report.seen_as_member,
            seen_as_gm=report.seen_as_gm,
            reason=STILL_SPELT,
        )
        for post in posts
        if post not in reported
    )
