"""Lists, makes and revokes a user's API tokens."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, signed_in
from accounts.forms.settings import TokenForm
from accounts.tokens import issue_token


@never_cache
@signed_in
def tokens(request: SignedInRequest) -> HttpResponse:
    form, key = TokenForm(request.POST or None), None
    if form.is_valid():
        # There is no redirect, which would have to store the key somewhere on the way.
        form, key = TokenForm(), issue_token(request.user, form.cleaned_data["name"])
    context = {"form": form, "key": key, "tokens": request.user.tokens.all()}
    return render(request, "account/tokens.html", context, status=201 if key else 200)


@require_POST
@signed_in
def revoke_token(request: SignedInRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(request.user.tokens, pk=token_id)
    token.delete()
    messages.success(request, f"The token “{token.name}” is revoked.")
    return redirect("account_tokens")
