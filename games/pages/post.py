"""What can be done to one post: edit, withdraw, erase, report, and read its history."""

from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.access import SignedInRequest
from engine.events.forum import MAIN_TEXT
from games.pages.campaign_page import campaign_page, form_page, gm_page, members_page, posted, tell
from games.pages.composer_form import ProseField
from games.pages.errors import rescued
from games.reads import revisions
from games.reads.posts import one_post
from games.reads.reader import Reader
from games.writes import moderation, posts


class SectionsForm(forms.Form):
    """A text area for each section: the post's own text, and in a turn post each action's narration."""

    def __init__(self, reader: Reader, texts: dict[int, str], **arguments: Any) -> None:
        super().__init__(**arguments)
        self.sections = {"text" if section == MAIN_TEXT else f"text-{section}": section for section in texts}
        for name, section in self.sections.items():
            character = reader.state.characters.get(section)
            label = f"{character.name}'s action" if character else "Text"
            self.fields[name] = ProseField(rows=4 if character else 12, label=label, initial=texts[section])

    def texts(self) -> dict[int, str]:
        return {
            section: self.cleaned_data[name] for name, section in self.sections.items() if name in self.data
        }


class ReportForm(forms.Form):
    text = forms.CharField(label="What is wrong with it?", widget=forms.Textarea({"rows": 4}))


@members_page
def edit(request: SignedInRequest, reader: Reader, post_id: int) -> HttpResponse:
    post = one_post(reader, post_id)
    if not post.may_edit:
        raise PermissionDenied("Only its author may edit a post, and only until it is withdrawn.")
    form = SectionsForm(reader, revisions.sources(post), initial=rescued(request), **posted(request))

    def save(**_: str) -> HttpResponse:
        tell(request, posts.edit_post(request.user, reader.campaign.pk, post_id, form.texts()).notice)
        return redirect(post.row)

    return form_page(request, "games/edit_post.html", form, save, reader=reader, post=post)


@members_page
def withdraw(request: SignedInRequest, reader: Reader, post_id: int) -> HttpResponse:
    post = one_post(reader, post_id)

    def confirm() -> HttpResponse:
        tell(request, posts.withdraw_post(request.user, reader.campaign.pk, post_id).notice)
        return redirect(post.row)

    form = forms.Form(**posted(request))
    return form_page(request, "games/withdraw_post.html", form, confirm, reader=reader, post=post)


@gm_page
def erase(request: SignedInRequest, reader: Reader, post_id: int) -> HttpResponse:
    post = one_post(reader, post_id)

    def confirm() -> HttpResponse:
        moderation.erase_post(request.user, reader.campaign.pk, post_id)
        return redirect(post.row)

    return form_page(
        request, "games/erase_post.html", forms.Form(**posted(request)), confirm, reader=reader, post=post
    )


@members_page
def report(request: SignedInRequest, reader: Reader, post_id: int) -> HttpResponse:
    post = one_post(reader, post_id)

    def send(text: str) -> HttpResponse:
        moderation.report_post(request.user, reader.campaign.pk, post_id, text)
        tell(request, "The site's admin will see your report.")
        return redirect(post.row)

    return form_page(
        request, "games/report_post.html", ReportForm(**posted(request)), send, reader=reader, post=post
    )


@campaign_page
def history(request: HttpRequest, reader: Reader, post_id: int) -> HttpResponse:
    post = one_post(reader, post_id)
    versions = [(each, reader.state.characters.get(each.section)) for each in revisions.history(post)[::-1]]
    return render(request, "games/post_history.html", {"reader": reader, "post": post, "versions": versions})


@campaign_page
def bbcode(request: HttpRequest, reader: Reader, post_id: int) -> HttpResponse:
    post, member = one_post(reader, post_id), request.GET.get("member", "")
    context = {"reader": reader, "post": post, "member": member, "text": revisions.bbcode(post, member)}
    return render(request, "games/post_bbcode.html", context)
