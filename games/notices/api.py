"""Notices, the choice of mail and a campaign's Discord webhook in the API, with their routes."""

from dataclasses import asdict
from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.endpoint import PAGE_SIZE, After, Body, Endpoint, Shape, idempotent, list_of
from games.models import MailChoice, Notice
from games.notices import choices
from games.notices.discord import webhooks
from games.notices.marking import mark_read
from games.notices.reading import SeenNotice, as_seen_by, notices_of, unread_count


class OwnNotice(Shape):
    id = serializers.IntegerField()
    kind = serializers.CharField(help_text=f"One of {', '.join(Notice.Kind.values)}.")
    at = serializers.DateTimeField()
    read = serializers.BooleanField()
    campaign = serializers.IntegerField()
    title = serializers.CharField(help_text="The campaign's.")
    post = serializers.IntegerField(allow_null=True)
    text = serializers.CharField(help_text="What happened, in a sentence.")
    excerpt = serializers.CharField(allow_blank=True, help_text="How the post begins, as plain text.")
    url = serializers.URLField()


class NoticeFilter(After):
    unread = serializers.BooleanField(default=False, help_text="Only those not yet read.")


class Unread(Shape):
    unread = serializers.IntegerField()


class ReadThrough(Body):
    through = serializers.IntegerField(min_value=0, required=False, help_text="An id. By default, all.")


class MailChoices(Body):
    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        return {
            kind.value: serializers.ChoiceField(MailChoice.When.values, required=False, help_text=kind.label)
            for kind in Notice.Kind
        }


class MailSettings(Shape):
    address = serializers.EmailField(allow_null=True, help_text="Until one is confirmed, no mail is sent.")
    mail = MailChoices()


class MailSettingsChange(Body):
    mail = MailChoices()


class WebhookAddress(Body):
    url = serializers.CharField()


class Webhook(Shape):
    address = serializers.CharField(help_text="Without its token, which is never given back.")
    is_gone = serializers.BooleanField(help_text="Discord no longer knows it, so nothing is sent.")
    sent_at = serializers.DateTimeField(allow_null=True)
    problem = serializers.CharField(allow_blank=True, help_text="Why the last try failed, if it did.")
    problem_at = serializers.DateTimeField(allow_null=True)
    waiting = serializers.IntegerField(help_text="How many messages are still to be sent.")


class OwnEndpoint(Endpoint):
    permission_classes = [IsAuthenticated]


class Notices(OwnEndpoint):
    @extend_schema(parameters=[NoticeFilter], responses=list_of(OwnNotice))
    def get(self, request: Request) -> Response:
        """The caller's notices, oldest first."""
        query = self.query(NoticeFilter)
        rows = notices_of(self.user).filter(pk__gt=query["after"]).order_by("pk")
        wanted = rows.filter(is_read=False) if query["unread"] else rows
        return self.listed([self._shown(each) for each in as_seen_by(self.user, wanted[: PAGE_SIZE + 1])])

    def _shown(self, notice: SeenNotice) -> dict[str, Any]:
        return {
            "id": notice.row.pk,
            "kind": notice.row.kind,
            "at": notice.row.at,
            "read": notice.row.is_read,
            "campaign": notice.row.campaign_id,
            "title": notice.title,
            "post": notice.post.id if notice.post else None,
            "text": notice.headline,
            "excerpt": notice.excerpt,
            "url": self.request.build_absolute_uri(notice.path),
        }


class UnreadCount(OwnEndpoint):
    @extend_schema(responses=Unread)
    def get(self, request: Request) -> Response:
        return Response({"unread": unread_count(self.user)})


class ReadAll(OwnEndpoint):
    @extend_schema(operation_id="notices_read_all", request=ReadThrough, responses=Unread)
    @idempotent
    def post(self, request: Request) -> Response:
        mark_read(self.user, 0, self.body(ReadThrough).get("through", 2**63 - 1))
        return Response({"unread": unread_count(self.user)})


class ReadOne(OwnEndpoint):
    @extend_schema(request=None, responses=Unread)
    @idempotent
    def post(self, request: Request, notice_id: int) -> Response:
        get_object_or_404(notices_of(self.user), pk=notice_id)
        mark_read(self.user, notice_id, notice_id)
        return Response({"unread": unread_count(self.user)})


class Settings(OwnEndpoint):
    @extend_schema(responses=MailSettings)
    def get(self, request: Request) -> Response:
        user = self.user
        return Response({"address": choices.confirmed_address(user), "mail": choices.choices_of(user)})

    @extend_schema(request=MailSettingsChange, responses=MailSettings)
    def patch(self, request: Request) -> Response:
        choices.choose(self.user, self.body(MailSettingsChange)["mail"])
        return self.get(request)


class Discord(OwnEndpoint):
    @extend_schema(responses=Webhook)
    def get(self, request: Request, campaign_id: int) -> Response:
        status = webhooks.webhook_status(self.reader)
        if status is None:
            raise Http404("This campaign has no webhook. PUT one here.")
        return Response(Webhook(asdict(status)).data)

    @extend_schema(request=WebhookAddress, responses=Webhook)
    def put(self, request: Request, campaign_id: int) -> Response:
        webhooks.set_webhook(self.user, campaign_id, self.body(WebhookAddress)["url"])
        return self.get(request, campaign_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, campaign_id: int) -> Response:
        webhooks.remove_webhook(self.user, campaign_id)
        return Response(status=204)


class DiscordTest(OwnEndpoint):
    @extend_schema(request=None, responses={202: None})
    @idempotent
    def post(self, request: Request, campaign_id: int) -> Response:
        """Queues a test message. The webhook's `sent_at` or `problem` then says how it went."""
        webhooks.send_test(self.user, campaign_id)
        return Response(status=202)


urlpatterns = [
    path("notices/", Notices.as_view()),
    path("notices/unread/", UnreadCount.as_view()),
    path("notices/read/", ReadAll.as_view()),
    path("notices/<int:notice_id>/read/", ReadOne.as_view()),
    path("notices/settings/", Settings.as_view()),
    path("campaigns/<int:campaign_id>/discord/", Discord.as_view()),
    path("campaigns/<int:campaign_id>/discord/test/", DiscordTest.as_view()),
]
