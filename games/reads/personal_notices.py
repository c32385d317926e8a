"""The notices' part of "download my data"."""

from accounts.personal_data import Rows
from games.models import MailChoice, Notice

SECTIONS: dict[str, Rows] = {
    "notices": lambda user: (
        Notice.objects.filter(user=user)
        .order_by("pk")
        .values("campaign", "kind", "post", "text", "at", "is_read")
    ),
    "mail_choices": lambda user: MailChoice.objects.filter(user=user).values("kind", "when"),
}
