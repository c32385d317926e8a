"""The GM's pages of the rule pack: taking one, sharing one's own, and changing any of its entries."""

from typing import IO

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify

from accounts.access import SignedInRequest
from engine.commands.entries import GIVEN_KINDS
from engine.packs.format import MAX_PACK_BYTES, MAX_PACK_ENTRIES
from engine.packs.installed import shipped_named
from engine.reading.consequences.examples import entry_examples_for
from engine.refusal import Refusal
from games.pages.campaign_page import button, form_page, gm_page, posted, tell
from games.pages.world.entries import EntryForm, GrantForm
from games.pages.world.form import WorldForm, forms_page
from games.pages.world.pieces import toml_download
from games.reads import packs as reads
from games.reads.catalogue import Catalogue
from games.reads.reader import Reader
from games.writes import own_rules, packs


class UploadForm(forms.Form):
    file = forms.FileField(
        label="Pack file",
        help_text=f"A TOML file of up to {MAX_PACK_BYTES // 1024**2} MB and {MAX_PACK_ENTRIES:,} entries. "
        "You will see what it changes before you take it.",
        widget=forms.FileInput({"accept": ".toml,text/plain"}),
    )


@gm_page
def pack_page(request: SignedInRequest, reader: Reader) -> HttpResponse:
    def upload(file: IO[bytes]) -> HttpResponse:
        packs.hold_upload(request.user, reader.campaign.pk, file.read(MAX_PACK_BYTES + 1))
        return redirect("take_pack", reader.campaign.pk)

    catalogue = Catalogue(reader)
    context = {
        "reader": reader,
        "pack": reads.about_pack(reader),
        "newer": reads.newer_version(reader),
        "offered": reads.packs_to_add(reader),
        "kinds": catalogue.kinds,
        "changed": catalogue.changed(),
    }
    return form_page(request, "games/packs/pack.html", UploadForm(**posted(request)), upload, **context)


@gm_page
def take_page(request: SignedInRequest, reader: Reader) -> HttpResponse:
    """Shows what a pack would change: one of the site's, or with no `name`, the last upload."""
    name = request.GET.get("name")
    try:
        pack = shipped_named(name).opened if name else reads.uploaded_pack(reader)
        if pack is None:
            return redirect("pack", reader.campaign.pk)
        file = pack.source.file
        if request.POST.get("digest") == pack.digest:
            packs.take_pack(request.user, reader.campaign.pk, pack)
            tell(request, f"{file.name}, version {file.version}, is now part of this game.")
            return redirect("pack", reader.campaign.pk)
        changes = reads.changes_for(reader, pack)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("pack", reader.campaign.pk)
    lists = {
        "Removed": changes.removed,
        "Changed": changes.changed,
        "Kept as you have them": changes.kept,
        "Added": changes.added,
    }
    context = {"reader": reader, "file": file, "digest": pack.digest, "lists": lists}
    return render(request, "games/packs/take.html", context | {"replaced": reads.replaced_by(reader, pack)})


@gm_page
def pack_file(request: HttpRequest, reader: Reader) -> HttpResponse:
    name, version = (request.GET.get(each, "").strip() for each in ("name", "version"))
    try:
        text = reads.pack_file(reader, name, version)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("pack", reader.campaign.pk)
    return toml_download(text, f"{slugify(name or reader.state.title) or 'rules'}-pack")


@gm_page
def entry_page(request: HttpRequest, reader: Reader, entry_name: str) -> HttpResponse:
    catalogue = Catalogue(reader)
    if (found := catalogue.named(entry_name)) is None:
        raise Http404("This game has no such entry.")
    tools: list[WorldForm] = []
    if found.origin != "off":
        tools.append(EntryForm(request, reader, catalogue.typed(found)))
        tools[0].is_open = True
        if found.listed.kind in GIVEN_KINDS and reader.state.cast():
            tools.append(GrantForm(request, reader, [found.listed.name]))
    context = {
        "found": found,
        "described": catalogue.shown(found),
        "effect_examples": entry_examples_for(reader.ruleset),
    }
    return forms_page(request, reader, "games/packs/entry.html", tools, **context)


@button
def switch(request: SignedInRequest, reader: Reader) -> str:
    name, off = request.POST.get("name", ""), "off" in request.POST
    packs.switch_entry(request.user, reader.campaign.pk, name, off=off)
    return f"{name} is switched {'off' if off else 'on'}."


@button
def go_back(request: SignedInRequest, reader: Reader) -> str:
    name = request.POST.get("name", "")
    own_rules.remove_entry(request.user, reader.campaign.pk, name)
    return f"{name} is as the pack has it again."
