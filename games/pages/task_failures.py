"""Background work that keeps failing: the admin's list, and the buttons that have it tried again."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, admin_only
from games.pages.campaign_page import button, tell
from games.reads.reader import Reader
from games.reads.task_failures import for_the_admin, mails_being_retried
from games.writes.task_failures import try_again

AGAIN = "That is cleared. If the work is still due it is tried again, and comes back here if it still fails."
SHOWN = 200


@admin_only
def failed_tasks(request: SignedInRequest) -> HttpResponse:
    task_failures = for_the_admin().select_related("campaign")[:SHOWN]
    return render(
        request, "games/failed_tasks.html", {"task_failures": task_failures, "mails": mails_being_retried()}
    )


@require_POST
@admin_only
def admin_tries_again(request: SignedInRequest, task_id: int) -> HttpResponse:
    try_again(request.user, task_id)
    tell(request, AGAIN)
    return redirect("failed_tasks")


@button
def gm_tries_again(request: SignedInRequest, reader: Reader, task_id: int) -> str:
    try_again(request.user, task_id, reader.campaign.pk)
    return AGAIN
