"""Writes the mail for one notice, or for a day's. It is plain text, so nothing typed can become markup."""

import textwrap
from collections.abc import Mapping, Sequence
from itertools import islice
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse

from accounts.models import User
from accounts.site_address import on_site
from engine.english import plural
from games.notices.choices import unsubscribe_url
from games.notices.smtp import Mail
from games.reads.boards import pictures_of
from games.reads.notices import SeenNotice
from games.rendering.plain_text import clipped

LINE_WIDTH = 72
POST_CHARACTERS = 20_000
SUBJECT_CHARACTERS = 200
DIGEST_NOTICES = 100
MOST_MAPS = 10


def letter(user: User, address: str, notices: Sequence[SeenNotice]) -> EmailMessage:
    """Writes one mail for notices of the same post, as when a turn also mentions its reader."""
    first = notices[0]
    context = {
        "title": _one_line(first.title),
        "headline": _wrapped(_one_line(" ".join(each.headline for each in notices))),
        "text": _wrapped(clipped(first.text, POST_CHARACTERS), "> "),
        "url": on_site(first.row.get_absolute_url()),
    }
    subject = f"[{first.title}] {first.headline.removesuffix('.')}"
    return _with_maps(_mail(user, address, subject, "notice", context, first, first.row.kind), [first])


def digest(user: User, address: str, notices: Sequence[SeenNotice]) -> EmailMessage:
    entries = [
        {
            "campaign": each.row.campaign_id,
            "title": _one_line(each.title),
            "headline": _wrapped(_one_line(each.headline)),
            "text": _wrapped(each.excerpt, "> "),
            "url": on_site(each.row.get_absolute_url()),
        }
        for each in sorted(notices[:DIGEST_NOTICES], key=lambda each: each.row.campaign_id)
    ]
    context = {"entries": entries, "more": len(notices) - len(entries), "url": on_site(reverse("notices"))}
    subject = f"Your day on Turnpost: {plural(len(notices), 'notice')}"
    latest = {each.row.campaign_id: each for each in notices if each.post and each.post.row.is_turn}
    return _with_maps(_mail(user, address, subject, "digest", context, notices[-1]), [*latest.values()])


def _with_maps(mail: EmailMessage, notices: Sequence[SeenNotice]) -> EmailMessage:
    """Attaches the battle maps of turn posts, as the mail's reader saw them."""
    pictures = (picture for each in notices if each.post for picture in pictures_of(each.post))
    for picture in islice(pictures, MOST_MAPS):
        mail.attach(picture.name, picture.content, "image/jpeg")
    return mail


def _mail(
    user: User,
    address: str,
    subject: str,
    template: str,
    context: Mapping[str, object],
    known_by: SeenNotice,
    kind: str = "",
) -> EmailMessage:
    stop = unsubscribe_url(user, kind)
    footer = {"unsubscribe_url": stop, "settings_url": on_site(reverse("notice_settings"))}
    stamp = f"{known_by.row.pk}.{known_by.row.at.timestamp():.0f}"
    headers = {
        "List-Unsubscribe": f"<{stop}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
        # The same on every try, so that a mail program can drop one that arrives twice.
        "Message-ID": f"<{template}.{stamp}@{urlsplit(settings.SITE_URL).hostname}>",
    }
    # A mail program would decode "=?utf-8?…?=" in a title into any text at all.
    subject = clipped(_one_line(subject), SUBJECT_CHARACTERS).replace("=?", "= ?")
    body = render_to_string(f"notices/mail/{template}.txt", {**context, **footer})
    return Mail(subject, body, to=[address], headers=headers)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _wrapped(text: str, mark: str = "") -> str:
    """Wraps text and starts each line with `mark`, so that a post cannot pass for the site's words."""
    return "\n".join(
        (mark + line).rstrip()
        for paragraph in text.splitlines()
        for line in textwrap.wrap(paragraph, LINE_WIDTH, break_long_words=False, break_on_hyphens=False)
        or [""]
    )
