"""GET /healthz: can the site serve pages and resolve turns?"""

from django.db import Error as DatabaseError
from django.db import connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from redis import RedisError

from turnpost.heartbeat import silent_processes


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    down = []
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        down.append("database")
    try:
        down += silent_processes()
    except RedisError:
        down.append("broker")
    response = JsonResponse({"ok": not down, "down": down}, status=503 if down else 200)
    # Django would log each 503 as an error, and `up` polls for the worker at every start.
    response._has_been_logged = True  # type: ignore[attr-defined]
    return response
