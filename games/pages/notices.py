"""The pages for notices, for choosing mail, for unsubscribing and for a campaign's Discord channel."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, signed_in
from accounts.forms.editing import EditForm
from games.models import MailChoice, Notice
from games.notices import choices
from games.notices.discord import webhooks
from games.pages.campaign_page import button, form_page, gm_page, number, posted
from games.reads.notices import as_seen_by, notices_of
from games.reads.reader import Reader
from games.writes.notices import mark_read

PAGE_SIZE = 30


class MailForm(EditForm):
    def __init__(self, request: SignedInRequest) -> None:
        super().__init__(initial=choices.choices_of(request.user), **posted(request))
        for kind in Notice.Kind:
            self.fields[kind.value] = forms.ChoiceField(
                label=kind.label, choices=MailChoice.When.choices, widget=forms.RadioSelect
            )


class WebhookForm(forms.Form):
    url = forms.CharField(
        label="Webhook URL",
        help_text="In Discord: Edit Channel, Integrations, Webhooks, New Webhook, Copy Webhook URL. "
        "Anyone who has it can post in the channel, so it is never shown again, even to you.",
        widget=forms.URLInput({"autocomplete": "off", "placeholder": "https://discord.com/api/webhooks/…"}),
    )


@signed_in
@never_cache
def notices(request: SignedInRequest) -> HttpResponse:
    rows, before = notices_of(request.user).order_by("-pk"), number(request, "before")
    found = list((rows.filter(pk__lt=before) if before else rows)[: PAGE_SIZE + 1])
    context = {
        "notices": as_seen_by(request.user, found[:PAGE_SIZE]),
        "older": found[PAGE_SIZE - 1].pk if len(found) > PAGE_SIZE else None,
        "is_first_page": not before,
        "last_unread": rows.filter(is_read=False).values_list("pk", flat=True).first(),
    }
    return render(request, "notices/notices.html", context)


@signed_in
@never_cache
def open_notice(request: SignedInRequest, notice_id: int) -> HttpResponse:
    """Marks a notice as read and goes to its page, or to the list if the notice has been deleted."""
    for notice in as_seen_by(request.user, notices_of(request.user).filter(pk=notice_id)):
        mark_read(request.user, notice_id, notice_id)
        return redirect(notice.path)
    return redirect("notices")


@signed_in
@require_POST
def read_all(request: SignedInRequest, notice_id: int) -> HttpResponse:
    mark_read(request.user, 0, notice_id)
    return redirect("notices")


@signed_in
def settings(request: SignedInRequest) -> HttpResponse:
    def save(**chosen: str) -> HttpResponse:
        choices.choose(request.user, chosen)
        messages.success(request, "Your choices are saved.")
        return redirect("notice_settings")

    address = choices.confirmed_address(request.user)
    return form_page(
        request, "notices/settings.html", MailForm(request), save, address=address, hour=choices.DIGEST_HOUR
    )


@csrf_exempt
@never_cache
def unsubscribe(request: HttpRequest, signature: str) -> HttpResponse:
    """Stops mail on a POST, which needs no cookie (RFC 8058). GET only asks, as scanners open links."""
    owner, kind = choices.read_unsubscribe_link(signature)
    is_done = request.method == "POST"
    if is_done:
        kind = kind if "only_this_kind" in request.POST else None
        stopped = [kind.value] if kind else Notice.Kind.values
        choices.choose(owner, dict.fromkeys(stopped, MailChoice.When.NEVER))
    return render(request, "notices/unsubscribe.html", {"owner": owner, "kind": kind, "is_done": is_done})


@gm_page
def discord(request: SignedInRequest, reader: Reader) -> HttpResponse:
    def save(url: str) -> HttpResponse:
        webhooks.set_webhook(request.user, reader.campaign.pk, url)
        messages.success(request, "The webhook is saved. Send a test to be sure of it.")
        return redirect("discord", reader.campaign.pk)

    form, webhook = WebhookForm(**posted(request)), webhooks.webhook_status(reader)
    return form_page(request, "notices/discord.html", form, save, reader=reader, webhook=webhook)


@button
def discord_test(request: SignedInRequest, reader: Reader) -> None:
    webhooks.send_test(request.user, reader.campaign.pk)


@button
def discord_remove(request: SignedInRequest, reader: Reader) -> str:
    webhooks.remove_webhook(request.user, reader.campaign.pk)
    return "The webhook is removed. Nothing more goes to Discord."
