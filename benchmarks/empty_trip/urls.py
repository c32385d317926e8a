"""The site's routes, and one that calls for the empty task."""

from django.urls import include, path
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.broker.worker_calls import queue_after_commit


class EmptyTrip(APIView):
    def post(self, request: Request, campaign_id: int) -> Response:
        queue_after_commit("do_nothing", campaign_id)
        return Response(status=202)


urlpatterns = [path("empty/<int:campaign_id>/", EmptyTrip.as_view()), path("", include("turnpost.urls"))]
