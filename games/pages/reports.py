"""The site admin's list of reported posts."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, admin_only
from games.pages.campaign_page import tell
from games.reads.reports import open_reports
from games.writes.moderation import settle_report


@admin_only
def reports(request: SignedInRequest) -> HttpResponse:
    return render(request, "games/reports.html", {"reports": open_reports()})


@require_POST
@admin_only
def settle(request: SignedInRequest, report_id: int) -> HttpResponse:
    erase = "erase" in request.POST
    settle_report(request.user, report_id, erase=erase)
    tell(request, "The post's text is erased." if erase else "The report is dismissed.")
    return redirect("reports")
