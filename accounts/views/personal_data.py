"""Lets users download their data, or delete their account."""

from django.contrib import messages
from django.contrib.auth import logout
from django.core.exceptions import ValidationError
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.access import SignedInRequest, signed_in
from accounts.deleting import delete_user
from accounts.forms.settings import DeleteAccountForm
from accounts.forum import forum
from accounts.personal_data import personal_data
from accounts.rate_limits import TooFast, check_rate


@signed_in
def your_data(request: SignedInRequest) -> HttpResponse:
    return render(request, "account/your_data.html")


@never_cache
@signed_in
def download(request: SignedInRequest) -> HttpResponse:
    try:
        check_rate(request.user, "download")
    except TooFast as refusal:
        messages.error(request, str(refusal))
        return redirect("account_data")
    return JsonResponse(
        personal_data(request.user),
        json_dumps_params={"indent": 2, "ensure_ascii": False},
        headers={"Content-Disposition": f'attachment; filename="turnpost-{request.user}.json"'},
    )


@signed_in
def delete_account(request: SignedInRequest) -> HttpResponse:
    form = DeleteAccountForm(request.user, request.POST or None)
    refusal = ""
    if form.is_valid():
        try:
            delete_user(request.user, request.POST.get("agreed", ""))
        except ValidationError as error:
            refusal = str(error.message)
        else:
            logout(request)
            messages.success(request, "Your account is deleted. Thank you for playing.")
            return redirect("/")
    context = {"form": form, "departure": forum().departure(request.user), "refusal": refusal}
    return render(request, "account/delete.html", context)
