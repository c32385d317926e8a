"""The GM's side of a webhook: setting it, testing it, removing it and seeing how it fares."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from accounts.models import User
from engine.refusal import OutOfTurn
from engine.world.permissions import require_gm
from games.appending.notices import raise_message
from games.models import ChannelMessage, Webhook
from games.notices.discord.allow_list import check_allowed, without_token
from games.reads.reader import Reader
from games.writes.acting import acting_as_gm

_CHANGE_IT = "change the Discord webhook"


@dataclass(frozen=True)
class WebhookStatus:
    address: str
    is_gone: bool
    sent_at: datetime | None
    problem: str
    problem_at: datetime | None
    waiting: int
    is_testing: bool


def webhook_status(reader: Reader) -> WebhookStatus | None:
    require_gm(reader.state, reader.member, "see the Discord webhook")
    webhook = Webhook.objects.filter(campaign=reader.campaign).first()
    if webhook is None:
        return None
    kinds = list(webhook.messages.values_list("kind", flat=True))
    return WebhookStatus(
        without_token(webhook.url),
        webhook.is_gone,
        webhook.sent_at,
        webhook.problem,
        webhook.problem_at,
        len(kinds),
        ChannelMessage.Kind.TEST in kinds,
    )


def set_webhook(user: User, campaign_id: int, url: str) -> None:
    """Sets the webhook, and drops the messages that were waiting for another address."""
    with acting_as_gm(user, campaign_id, _CHANGE_IT) as (writer, _):
        check_allowed(url)
        Webhook.objects.filter(campaign=writer.campaign).exclude(url=url, is_gone=False).delete()
        Webhook.objects.get_or_create(campaign=writer.campaign, url=url)


def remove_webhook(user: User, campaign_id: int) -> None:
    with acting_as_gm(user, campaign_id, _CHANGE_IT) as (writer, _):
        Webhook.objects.filter(campaign=writer.campaign).delete()


def send_test(user: User, campaign_id: int) -> None:
    """Queues a test message, and makes any waiting messages due now."""
    with acting_as_gm(user, campaign_id, _CHANGE_IT, rate="post") as (writer, _):
        webhook = Webhook.objects.filter(campaign=writer.campaign, is_gone=False).first()
        if webhook is None:
            raise OutOfTurn("There is no working webhook to test. Save its address first.")
        webhook.messages.update(due_at=timezone.now())
        if not webhook.messages.filter(kind=ChannelMessage.Kind.TEST).exists():
            raise_message(writer, ChannelMessage.Kind.TEST, writer.state.turn.number)
