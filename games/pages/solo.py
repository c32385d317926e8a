"""Playing an adventure that runs itself: starting one, and pressing its choices."""

from allauth.core import ratelimit
from django.contrib import messages
from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect

from accounts.access import SignedInRequest
from accounts.guests import new_guest
from accounts.models import User
from engine.refusal import Refusal
from engine.world.thread import GAME
from games.pages.campaign_page import members_page
from games.pages.thread import thread_url
from games.reads.adventures import adventure_named, welcomes_guests
from games.reads.reader import Reader
from games.refusals import REFUSALS, status_of
from games.writes import adventures, stages


def play(request: HttpRequest) -> HttpResponse:
    """On the demo, someone who is signed out is given an account on the spot."""
    if request.method != "POST":
        return redirect("home")
    if not (request.user.is_authenticated or welcomes_guests()):
        return redirect("account_login")
    name = request.POST.get("adventure", "")
    try:
        with transaction.atomic():
            file, user = adventure_named(name).file, _player(request)
            campaign = adventures.play_alone(user, file, name)
    except REFUSALS as refusal:
        messages.error(request, str(refusal))
        return redirect("home")
    if user != request.user:
        login(request, user)
    return redirect(campaign)


def _player(request: HttpRequest) -> User:
    if isinstance(request.user, User):
        return request.user
    if not ratelimit.consume(request, action="signup"):
        raise Refusal("Too many games have been started from your address. Try again in a minute.")
    return new_guest()


@members_page
def choose(request: SignedInRequest, reader: Reader, character_id: int, turn: int) -> HttpResponse:
    """The thread's script asks for JSON, and stays on the page while the turn comes in."""
    stays, post = request.headers.get("Accept") == "application/json", None
    try:
        if request.method == "POST":
            label, move = request.POST.get("choice", ""), request.GET.get("move", "")
            post = stages.choose(request.user, reader.campaign.pk, character_id, label, turn, move)
    except REFUSALS as refusal:
        if stays:
            return JsonResponse({"detail": str(refusal)}, status=status_of(refusal))
        messages.error(request, str(refusal))
    return JsonResponse({"post": post}) if stays else redirect(thread_url(reader.campaign.pk, GAME, post))
