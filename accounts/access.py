"""Guards for pages that need a signed-in user, or an admin."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from accounts.models import User

View = Callable[..., HttpResponse]


class SignedInRequest(HttpRequest):
    """The type of a request that has passed one of these guards."""

    user: User


def signed_in(view: View) -> View:
    return login_required(view)


def admin_only(view: View) -> View:
    @wraps(view)
    def guarded(request: SignedInRequest, **route: Any) -> HttpResponse:
        if not request.user.is_staff:
            raise PermissionDenied("Only the site's admins can open this page.")
        return view(request, **route)

    return signed_in(guarded)
