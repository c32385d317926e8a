"""Notices, the choice of mail and a campaign's Discord webhook in the API, with their routes."""

from datetime import UTC

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated

from games.api.endpoint import PAGE_SIZE, Endpoint, operation
from games.api.shapes import After, Body, Field, Page, Shape, Shown, Values, list_of
from games.models import MailChoice, Notice
from games.notices import choices
from games.notices.discord import webhooks
from games.reads.notices import SeenNotice, as_seen_by, notices_of, unread_count
from games.writes.notices import mark_read


class OwnNotice(Shape):
    id = serializers.IntegerField()
    kind = serializers.CharField(help_text=f"One of {', '.join(Notice.Kind.values)}.")
    at = serializers.DateTimeField(default_timezone=UTC)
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
    def get_fields(self) -> dict[str, Field]:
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
    struct = webhooks.WebhookStatus
    only = ["address", "is_gone", "sent_at", "problem", "problem_at", "waiting"]
    help_texts = {
        "address": "Without its token, which is never given back.",
        "is_gone": "Discord no longer knows it, so nothing is sent.",
        "problem": "Why the last try failed, if it did.",
        "waiting": "How many messages are still to be sent.",
    }


class OwnEndpoint(Endpoint):
    permission_classes = [IsAuthenticated]


class Notices(OwnEndpoint):
    @operation(query=NoticeFilter, answer=list_of(OwnNotice))
    def get(self) -> Page:
        """The caller's notices, oldest first."""
        rows = notices_of(self.user).filter(pk__gt=self.query["after"]).order_by("pk")
        wanted = rows.filter(is_read=False) if self.query["unread"] else rows
        return self.paged([self._shown(each) for each in as_seen_by(self.user, wanted[: PAGE_SIZE + 1])])

    def _shown(self, notice: SeenNotice) -> Shown:
        return Shown(
            notice.row,
            read=notice.row.is_read,
            campaign=notice.row.campaign_id,
            title=notice.title,
            post=notice.post.id if notice.post else None,
            text=notice.headline,
            excerpt=notice.excerpt,
            url=self.request.build_absolute_uri(notice.path),
        )


class UnreadCount(OwnEndpoint):
    @operation(answer=Unread)
    def get(self) -> Values:
        return {"unread": unread_count(self.user)}


class ReadAll(OwnEndpoint):
    @operation(body=ReadThrough, answer=Unread, operation_id="notices_read_all")
    def post(self) -> Values:
        mark_read(self.user, 0, self.body.get("through", 2**63 - 1))
        return {"unread": unread_count(self.user)}


class ReadOne(OwnEndpoint):
    @operation(answer=Unread)
    def post(self, notice_id: int) -> Values:
        get_object_or_404(notices_of(self.user), pk=notice_id)
        mark_read(self.user, notice_id, notice_id)
        return {"unread": unread_count(self.user)}


class Settings(OwnEndpoint):
    @operation(answer=MailSettings)
    def get(self) -> Values:
        return self._settings()

    @operation(body=MailSettingsChange, answer=MailSettings)
    def patch(self) -> Values:
        choices.choose(self.user, self.body["mail"])
        return self._settings()

    def _settings(self) -> Values:
        return {"address": choices.confirmed_address(self.user), "mail": choices.choices_of(self.user)}


class Discord(OwnEndpoint):
    @operation(answer=Webhook)
    def get(self, campaign_id: int) -> webhooks.WebhookStatus:
        return self._status()

    @operation(body=WebhookAddress, answer=Webhook)
    def put(self, campaign_id: int) -> webhooks.WebhookStatus:
        webhooks.set_webhook(self.user, campaign_id, self.body["url"])
        return self._status()

    @operation()
    def delete(self, campaign_id: int) -> None:
        webhooks.remove_webhook(self.user, campaign_id)

    def _status(self) -> webhooks.WebhookStatus:
        status = webhooks.webhook_status(self.reader)
        if status is None:
            raise Http404("This campaign has no webhook. PUT one here.")
        return status


class DiscordTest(OwnEndpoint):
    @operation(status=202)
    def post(self, campaign_id: int) -> None:
        """Queues a test message. The webhook's `sent_at` or `problem` then says how it went."""
        webhooks.send_test(self.user, campaign_id)


urlpatterns = [
    path("notices/", Notices.as_view()),
    path("notices/unread/", UnreadCount.as_view()),
    path("notices/read/", ReadAll.as_view()),
    path("notices/<int:notice_id>/read/", ReadOne.as_view()),
    path("notices/settings/", Settings.as_view()),
    path("campaigns/<int:campaign_id>/discord/", Discord.as_view()),
    path("campaigns/<int:campaign_id>/discord/test/", DiscordTest.as_view()),
]
