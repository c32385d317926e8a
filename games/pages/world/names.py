"""The page on which a GM, or an admin with a report, renames a thing or erases a name."""

from typing import Any, get_args

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import cache_control

from accounts.access import SignedInRequest, signed_in
from engine.english import plural
from engine.history.renaming.known_names import Kind, Named
from engine.refusal import Forbidden
from games.pages.campaign_page import form_page, number, posted, tell, whole_number
from games.pages.confirming import confirm
from games.reads.names import USUAL_NAME, NameChange, Plan, moderator_of, plan_of
from games.reads.reader import reader_of
from games.writes.names import change_name

MOST_LISTED = 200


class NameForm(forms.Form):
    name = forms.CharField(label="The name", help_text="Choose it from the list, or type one from the past.")
    new_name = forms.CharField(
        label="Its new name", required=False, help_text=f"If you erase it and give none, it is {USUAL_NAME}."
    )
    erase = forms.TypedChoiceField(
        label="How far back",
        coerce=lambda choice: choice == "erase",
        choices=[
            ("rename", "Rename it from now on. Old posts keep the old name."),
            ("erase", "Erase it from the past too, for good. This is for a name that is abusive."),
        ],
        widget=forms.RadioSelect,
    )
    kind = forms.TypedChoiceField(
        choices=[(each, each) for each in get_args(Kind)],
        required=False,
        empty_value=None,
        widget=forms.HiddenInput,
    )
    id = forms.IntegerField(required=False, widget=forms.HiddenInput)


@signed_in
@cache_control(private=True, no_cache=True)
def names_page(request: SignedInRequest, campaign_id: int, report_id: int | None = None) -> HttpResponse:
    try:
        moderator = moderator_of(request.user, campaign_id, report_id)
    except Forbidden as refusal:
        raise PermissionDenied(str(refusal)) from None

    def send(**answers: Any) -> HttpResponse:
        asked = NameChange(**answers)
        plan = plan_of(moderator, asked)
        verb = "Erase" if asked.erase else "Rename"
        question = f"Erase the name {plan.old}?" if asked.erase else f"Rename {plan.old} to {plan.new}?"
        confirm(request, question, _effects(plan), button=f"{verb} it", back=request.path)
        changed = change_name(request.user, campaign_id, asked, report_id)
        done = (
            "The name is erased. The game now has {} in its place." if asked.erase else "It is now called {}."
        )
        tell(request, done.format(changed.name))
        listed = ",".join(map(str, changed.posts[:MOST_LISTED]))
        return redirect(request.path + (f"?posts={listed}&of={len(changed.posts)}" if listed else ""))

    things = moderator.own_things
    initial = {"erase": "erase" if report_id else "rename", **_chosen(request, things)}
    posts = list(filter(None, map(whole_number, request.GET.get("posts", "").split(","))))
    context = {
        "moderator": moderator,
        "id": campaign_id,
        "reader": None if report_id else reader_of(request.user, campaign_id),
        "things": things,
        "posts": posts,
        "unlisted": max((number(request, "of") or 0) - len(posts), 0),
    }
    template = "games/report_names.html" if report_id else "games/world/names.html"
    return form_page(request, template, NameForm(initial=initial, **posted(request)), send, **context)


def _chosen(request: SignedInRequest, things: list[Named]) -> dict[str, Any]:
    key, name = number(request, "id"), request.GET.get("name")
    found = (each for each in things if each.id == key and name in (None, each.name))
    thing = next(found, None) if key or name else None
    return {"name": thing.name, "kind": thing.kind, "id": thing.id} if thing else {}


def _effects(plan: Plan) -> list[str]:
    goes_on = "Stages, timers, tactics, entries and standing orders that name it go on working."
    if plan.erasure is None:
        return [
            f"From now on it is called {plan.new}.",
            goes_on,
            "Old posts and the history keep the old name.",
        ]
    effects = [
        f"{plan.old} becomes {plan.new} in everything that the game wrote: old posts, the history, notices, "
        "and every archive and fork made from now on. It cannot be brought back, even by a retcon.",
        goes_on,
    ]
    if plan.other_names:
        effects.append(f"It is also replaced in these names: {', '.join(plan.other_names[:MOST_LISTED])}.")
    effects.append(
        "Where a past action of an NPC, or a standing order that ran, spells it, those words are erased."
    )
    if plan.posts:
        effects.append(
            f"People typed it themselves in {plural(len(plan.posts), 'post')}. Their words are left alone, "
            "and you get the list next, to erase post by post."
        )
    return [*effects, "Archives will still verify, and will say how many events were altered."]
