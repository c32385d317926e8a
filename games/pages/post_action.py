"""Choosing the action of a post that has been sent."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.access import SignedInRequest
from accounts.rate_limits import check_rate
from games.pages.campaign_page import members_page, tell
from games.pages.composer_choices import reading_in
from games.reads.post_action import action_under
from games.reads.posts import one_post
from games.reads.reader import Reader
from games.refusals import REFUSALS, status_of
from games.writes.later_choice import choose_action


@members_page
def post_action(request: SignedInRequest, reader: Reader, post_id: int) -> HttpResponse:
    """A script asks for the `part` that stands under the post, and for its choices to be `open` or not."""
    post, is_part = one_post(reader, post_id), "part" in request.GET
    try:
        if request.method == "POST":
            if "meant" in request.POST:
                reading, basis = reading_in(request.POST["meant"]), request.GET.get("basis", "")
                tell(request, choose_action(request.user, reader.campaign.pk, post_id, reading, basis).notice)
            return redirect(post.row)
        check_rate(request.user, "preview")
    except REFUSALS as refusal:
        if is_part:
            return HttpResponse(status=status_of(refusal))
        messages.error(request, str(refusal))
        return redirect(post.row)
    action = action_under(post, asked=not is_part or "open" in request.GET)
    template = "games/post_action_part.html" if is_part else "games/post_action_page.html"
    return render(request, template, {"reader": reader, "post": post, "action": action})
