"""Asking for an export, handing in an archive, and watching a worker get on with it."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.access import SignedInRequest
from games import limits
from games.archives import transfers
from games.archives.progress import percent_done
from games.models import Transfer
from games.pages.campaign_page import campaign_page, form_page, members_page, posted
from games.reads.reader import Reader


class ArchiveForm(forms.Form):
    file = forms.FileField(
        label="Archive",
        help_text=f"A .jsonl file from any Turnpost site, of up to {limits.ARCHIVE_BYTES // 2**20} MB.",
    )


@campaign_page
def archive(request: HttpRequest, reader: Reader) -> HttpResponse:
    own = Transfer.objects.filter(user=request.user.pk, campaign=reader.campaign, kind=Transfer.Kind.EXPORT)
    return render(request, "games/archives/archive.html", {"reader": reader, "earlier": own.first()})


@members_page
def export(request: SignedInRequest, reader: Reader) -> HttpResponse:
    if request.method != "POST":
        return redirect("archive", reader.campaign.pk)
    return form_page(
        request,
        "games/archives/archive.html",
        forms.Form(request.POST),
        lambda: redirect(transfers.ask_for_export(request.user, reader.campaign.pk)),
        reader=reader,
    )


@login_required
def hand_in(request: SignedInRequest) -> HttpResponse:
    def take(file: UploadedFile) -> HttpResponse:
        only_verify = request.POST.get("do") != "import"
        return redirect(transfers.hand_in_archive(request.user, file, only_verify=only_verify))

    earlier = Transfer.objects.filter(user=request.user).order_by("-pk")[:5]
    form = ArchiveForm(**posted(request))
    return form_page(request, "games/archives/hand_in.html", form, take, earlier=earlier)


@never_cache
@login_required
def transfer(request: HttpRequest, transfer_id: int) -> HttpResponse:
    row = transfers.own_transfer(request.user, transfer_id)
    return render(request, "games/archives/transfer.html", {"transfer": row, "percent": percent_done(row)})


@login_required
def file(request: HttpRequest, transfer_id: int) -> StreamingHttpResponse:
    return transfers.download(request.user, transfer_id)
