"""The front page: what is waiting on me, my campaigns, and the site's."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from engine.ruleset.lookup import installed
from games.pages.campaign_page import number
from games.reads import directory
from games.reads.adventures import on_the_front_page

STATUSES = {"recruiting": "Recruiting", "active": "Active", "finished": "Finished", "archived": "Archived"}
LISTED = 30


def home(request: HttpRequest) -> HttpResponse:
    status = request.GET.get("status", "")
    ruleset = request.GET.get("ruleset", "")
    status, ruleset = status if status in STATUSES else "", ruleset if ruleset in installed() else ""
    listed = directory.listed_for(request.user, status=status, ruleset=ruleset)
    if before := number(request, "before"):
        listed = listed.filter(pk__lt=before)
    campaigns = list(listed.order_by("-pk")[: LISTED + 1])
    own = directory.own_campaigns(request.user) if request.user.is_authenticated else []
    context = {
        "waiting": directory.soonest_first(own),
        "own": [each for each in own if each.reader.campaign.status != "archived"],
        "runs_several": sum(each.reader.viewer.is_gm for each in own) > 1,
        "listed": directory.readers(request.user, campaigns[:LISTED]),
        "older": campaigns[LISTED - 1].pk if len(campaigns) > LISTED else None,
        "self_playing": on_the_front_page(request.user),
        "statuses": STATUSES,
        "rulesets": installed(),
        "status": status,
        "ruleset": ruleset,
    }
    return render(request, "games/home.html", context)
