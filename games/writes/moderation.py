"""Reporting a post to the site's admin, and erasing its text for good."""

from django.shortcuts import get_object_or_404
from django.urls import reverse

from accounts.models import User
from accounts.rate_limits import check_rate
from engine.commands.campaign import PinBattleMap
from engine.events import Fact
from engine.events.forum import PostErased
from engine.events.turn import ActionTaken
from engine.events.wiki import PAGE_THREAD
from engine.refusal import Forbidden, Refusal
from games.appending.writer import Writer
from games.models import Fragment, Picture, Post, Prose, Receipt, Report, UnsentPost
from games.rendering.prose import uploaded_keys
from games.store.post_record import PostRecord
from games.store.wiki import posts_of_page
from games.writes.acting import acting, acting_as_gm, writing
from games.writes.grids import take_picture_off_grids
from games.writes.post_actions import drop_action_of
from games.writes.posts import visible_post

MAX_REASON = 2000


def report_post(user: User, campaign_id: int, seq: int, reason: str) -> None:
    check_rate(user, "report")
    if not 0 < len(reason.strip()) <= MAX_REASON:
        raise Refusal(f"Say what is wrong with the post, in at most {MAX_REASON:,} characters.")
    with acting(user, campaign_id, even_archived=True) as (writer, member):
        Report.objects.create(
            campaign=writer.campaign,
            post=visible_post(writer, member, seq).seq,
            reporter=user,
            seen_as_member=member,
            seen_as_gm=writer.state.is_gm(member),
            reason=reason.strip(),
        )


def erase_post(user: User, campaign_id: int, seq: int) -> None:
    with acting_as_gm(user, campaign_id, "erase a post", even_archived=True) as (writer, member):
        _erase_whole(writer, member, visible_post(writer, member, seq))


def settle_report(admin: User, report_id: int, *, erase: bool) -> None:
    if not admin.is_staff:
        raise Forbidden("Only the site's admin may settle a report.")
    report = get_object_or_404(Report, pk=report_id)
    with writing(report.campaign_id, even_archived=True) as writer:
        if erase:
            _erase_whole(writer, None, Post.objects.get(campaign=writer.campaign, seq=report.post))
        report.delete()


def _erase_whole(writer: Writer, by: int | None, post: Post) -> None:
    """Erases a post, and if it is a page's text, every other post that has held that page."""
    seqs = posts_of_page(post.campaign_id, post.seq) if post.thread == PAGE_THREAD else []
    for each in Post.objects.filter(campaign=post.campaign_id, seq__in=seqs).order_by("seq") or [post]:
        _erase(writer, by, each)


def _erase(writer: Writer, by: int | None, post: Post) -> None:
    """Deletes a post's prose and salts. Its events keep their digests, so the hash chain still verifies."""
    if post.standing == Post.Standing.ERASED:
        return
    campaign, state = writer.campaign, writer.state
    gm = by or state.gms()[0]
    writer.append([Fact(PostErased(by), post.shown_to)], post.seq)
    drop_action_of(writer, gm, post.character, post.seq)
    record = PostRecord.load(campaign.pk, post.seq)
    pictures = _pictures_shown_only_in(record)
    if state.battle_map in pictures:
        writer.do(PinBattleMap(gm, None))
    take_picture_off_grids(writer, gm, pictures)
    Picture.objects.filter(campaign=campaign, key__in=pictures, is_portrait=False).delete()
    Prose.objects.filter(campaign=campaign, post=post.seq).delete()
    UnsentPost.objects.filter(
        campaign=campaign, box__startswith=reverse("edit_post", args=[*post.pk])
    ).delete()
    # An NPC's action that the GM gave at the desk has no post but the one that tells it.
    actions = [each.event.action.prose for each in record.first_facts if isinstance(each.event, ActionTaken)]
    Prose.objects.filter(campaign=campaign, post=None, digest__in=actions).delete()
    for receipt in Receipt.objects.filter(campaign=campaign, answer__id=post.seq, answer__has_key="html"):
        receipt.answer |= {"html": "", "rolls": []}
        receipt.save()


def _pictures_shown_only_in(record: PostRecord) -> set[str]:
    keys = {key for each in record.revisions for key in uploaded_keys(record.source(each))}
    elsewhere = Fragment.objects.filter(campaign_id=record.campaign_id, pictures__overlap=list(keys))
    return keys.difference(*elsewhere.exclude(post=record.seq).values_list("pictures", flat=True))
