"""Writing, editing, revealing and deleting pages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.http import Http404
from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from accounts.models import User
from engine.commands.campaign import is_removed, require_may_post
from engine.commands.command import unique_name
from engine.events.wiki import CharacterText, PageSet
from engine.names import name_key, tidy_name
from engine.refusal import Forbidden, OutOfTurn, Refusal
from engine.world.audience import EVERYONE, GM_ONLY, Audience, only, shared, together
from engine.world.character import Character
from engine.world.limits import at_most
from engine.world.state import State
from engine.world.viewer_filter import seen_by
from games import limits, markup
from games.appending.writer import Writer
from games.composing.page_text import compose_page, part_called, with_part_revealed
from games.composing.unseen_parts import with_unseen_parts
from games.fingerprints import fingerprint
from games.reads.wiki import NO_PAGE, USUAL_FOLDERS, may_edit, source_of, text_of
from games.rendering.prose import scope_of
from games.store.post_record import PostRecord
from games.store.wiki import WikiPage, wiki_of
from games.writes.acting import acting, acting_as_gm
from games.writes.page_posts import add_page, heading_of, rewrite_page, tell_new_readers, withdraw_page

# Usernames. None is everyone, and an empty list is the GMs alone.
Readers = Sequence[str] | None


@dataclass(frozen=True)
class PageChange:
    """What is left unset stays as it is. `version` is that of the text which the editor began on."""

    title: str | UnsetType = UNSET
    text: str | UnsetType = UNSET
    folder: str | UnsetType = UNSET
    audience: Readers | UnsetType = UNSET
    players_edit: bool | UnsetType = UNSET
    version: str | None = None


@dataclass(frozen=True)
class Saved:
    page: int
    notice: str = ""


def write_page(user: User, campaign_id: int, new: PageChange) -> Saved:
    with acting_as_gm(user, campaign_id, "start a page", rate="post") as (writer, member):
        heading = _heading(writer, PageSet(0, folder=USUAL_FOLDERS[0]), new)
        audience = EVERYONE if new.audience is UNSET else _audience(writer, new.audience)
        page, notice = _start(writer, member, heading, audience, new.text or "")
        if audience is not EVERYONE:
            tell_new_readers(writer, member, page, GM_ONLY, audience, _shown(writer, page))
        return Saved(page.id, notice)


def edit_page(user: User, campaign_id: int, key: int, change: PageChange) -> Saved:
    with acting(user, campaign_id, rate="post") as (writer, member):
        return _edit(writer, member, _known_page(writer, member, key), change)


def describe(user: User, campaign_id: int, character_id: int, texts: Mapping[CharacterText, str]) -> str:
    """Writes some of a character's own texts, and returns any message for the writer."""
    with acting(user, campaign_id, rate="post") as (writer, member):
        require_may_post(writer.state, member)
        reader = writer.state.reader(member)
        character = seen_by(reader, writer.state).characters.get(character_id)
        if character is None:
            raise Http404("There is no such character in this campaign.")
        if member is None or not (reader.is_gm or character.id in reader.characters):
            raise Forbidden(f"{character.name} is not your character.")
        pages = {e.about: e for e in wiki_of(writer.campaign).pages.values() if e.character == character.id}
        notices = []
        for about, text in texts.items():
            if about in pages:
                page = _known_page(writer, member, pages[about].id)
                notices.append(_edit(writer, member, page, PageChange(text=text)).notice)
            elif markup.tidy(text):
                _require_private(writer, character, about)
                heading = PageSet(0, character=character.id, about=about)
                notices.append(_start(writer, member, heading, first_audience(character, about), text)[1])
        return " ".join(filter(None, dict.fromkeys(notices)))


def _require_private(writer: Writer, character: Character, about: CharacterText) -> None:
    if about == "notes" and is_removed(writer.state, character.member):
        raise Refusal(
            f"{character.name}'s player was removed, but could still read these notes. "
            "Write in your notebook instead."
        )


def first_audience(character: Character, about: CharacterText) -> Audience:
    """Notes are for whoever plays the character at the time, and not for an earlier player."""
    if about == "notes":
        return GM_ONLY if character.is_npc else (-character.id,)
    return character.listed_to


def reveal(user: User, campaign_id: int, key: int, to: Readers = None, part: str | None = None) -> Saved:
    """Shows a page, or one private part of it, to more readers. Nobody who could read it loses it."""
    with acting_as_gm(user, campaign_id, "reveal a page", rate="post") as (writer, member):
        page, added = _known_page(writer, member, key), _audience(writer, to)
        if added == GM_ONLY:
            raise Refusal("Choose someone to reveal it to. A GM can read it already.")
        if part is None:
            return _save(writer, member, page, heading_of(page), together([page.audience, added]), None)
        names = None if added is None else {each: writer.roster.name_of(each) for each in added}
        for each, name in (names or {}).items():
            if not writer.state.reader(each).sees(page.audience):
                raise Refusal(f"{name} cannot read this page. Reveal the page to them first.")
        record, addressees = PostRecord.load(campaign_id, page.post), writer.addressees(member)
        stored = text_of(record)
        source = stored.source(writer.state.reader(member))
        before = stored.audiences[scope_of(part_called(source, part).secret)]
        text, secrets = with_part_revealed(stored, part, names, addressees)
        whole = compose_page(
            text, addressees, member, page.audience, None, secrets, source, stored.markup_version
        )
        page, notice = rewrite_page(writer, member, page, record, heading_of(page), whole)
        now = page.audience if added is None else added
        tell_new_readers(writer, member, page, before, now, _shown(writer, page, "more of "))
        return Saved(page.id, notice)


def delete_page(user: User, campaign_id: int, key: int) -> None:
    with acting_as_gm(user, campaign_id, "delete a page") as (writer, member):
        withdraw_page(writer, member, _known_page(writer, member, key))


def _known_page(writer: Writer, member: int | None, key: int) -> WikiPage:
    reader = writer.state.reader(member)
    page = wiki_of(writer.campaign).pages_seen_by(reader, seen_by(reader, writer.state).characters).get(key)
    if page is None:
        raise Http404(NO_PAGE)
    return page


def _start(writer: Writer, member: int, heading: PageSet, to: Audience, text: str) -> tuple[WikiPage, str]:
    at_most(len(wiki_of(writer.campaign).pages) + 1, limits.PAGES, "pages")
    character = writer.state.characters.get(heading.character or 0)
    composition = compose_page(text, writer.addressees(member), member, to, character)
    return add_page(writer, member, heading, composition), composition.warning


def _edit(writer: Writer, member: int | None, page: WikiPage, change: PageChange) -> Saved:
    require_may_post(writer.state, member)
    if member is None or not may_edit(writer.state, member, page):
        raise Forbidden("The GM has not let you edit this page.")
    if not writer.state.is_gm(member):
        _require_text_only(page, change)
    audience = page.audience if change.audience is UNSET else _audience(writer, change.audience)
    text = None if change.text is UNSET else change.text
    return _save(
        writer, member, page, _heading(writer, heading_of(page), change), audience, text, change.version
    )


def _require_text_only(page: WikiPage, change: PageChange) -> None:
    pairs = (change.title, page.title), (change.folder, page.folder), (change.players_edit, page.players_edit)
    if change.audience is not UNSET or any(new is not UNSET and new != old for new, old in pairs):
        raise Forbidden("You may change this page's text. Only the GM may change its title or who reads it.")


def _save(
    writer: Writer,
    member: int,
    page: WikiPage,
    heading: PageSet,
    audience: Audience,
    text: str | None,
    version: str | None = None,
) -> Saved:
    editor, addressees = writer.state.reader(member), writer.addressees(member)
    record = PostRecord.load(writer.campaign.pk, page.post)
    character = writer.state.characters.get(page.character or 0)
    if character and audience != page.audience:
        audience = _allowed_for(character, page, audience)
    stored, shown = text_of(record), source_of(record, editor)
    if version is not None and version != fingerprint(shown):
        raise OutOfTurn("The page has been edited since that version. Read it again, and make your change.")
    text = shown if text is None else markup.tidy(text)
    if (text, heading, audience) == (shown, heading_of(page), page.audience):
        return Saved(page.id)
    if character and page.about:
        _require_private(writer, character, page.about)
    audience = _without_removed(writer.state, audience)
    earlier = stored.secrets_seen_by(editor, addressees)
    edited = compose_page(
        text, addressees, member, audience, character, earlier, shown, stored.markup_version
    )
    whole = with_unseen_parts(edited, stored, editor, addressees)
    whole.audiences[1:] = [_without_removed(writer.state, each) for each in whole.audiences[1:]]
    saved, notice = rewrite_page(writer, member, page, record, heading, whole)
    tell_new_readers(writer, member, saved, page.audience, audience, _shown(writer, saved))
    return Saved(page.id, notice)


def _without_removed(state: State, audience: Audience) -> Audience:
    """A removed member has read a page or a part as it was, but is shown nothing new of it."""
    removed = {key for key in state.members if is_removed(state, key)}
    removed |= {-each.id for each in state.characters.values() if each.member in removed}
    return audience and only(each for each in audience if each not in removed)


def _allowed_for(character: Character, page: WikiPage, audience: Audience) -> Audience:
    """Keeps a character's text from those who do not know of the character."""
    if page.about == "notes":
        raise Refusal("Private notes stay with the character's player and the GM.")
    if not character.is_npc:
        return together([audience, (-character.id,)])
    known = shared(audience, character.listed_to)
    if audience != GM_ONLY and known == GM_ONLY:
        raise Refusal(f"Those players do not know of {character.name} yet. Reveal the NPC first.")
    return known


def _heading(writer: Writer, old: PageSet, change: PageChange) -> PageSet:
    if old.character is not None:
        if any(each is not UNSET for each in (change.title, change.folder, change.players_edit)):
            raise Refusal("A character's own text has no title or folder, and only its player edits it.")
        return old
    pages = [each for each in wiki_of(writer.campaign).pages.values() if each.id != old.page]
    new = old
    if change.title is not UNSET and not (old.title and change.title == old.title):
        new = replace(new, title=unique_name(change.title, "page", (each.title for each in pages)))
    if change.folder is not UNSET and change.folder.strip():
        folder = tidy_name(change.folder, "folder's name", 40)
        known = (*USUAL_FOLDERS, *(e.folder for e in pages))
        new = replace(new, folder=next((e for e in known if name_key(e) == name_key(folder)), folder))
    return new if change.players_edit is UNSET else replace(new, players_edit=change.players_edit)


def _audience(writer: Writer, names: Readers) -> Audience:
    if names is None:
        return EVERYONE
    members = only(map(writer.roster.number_named, names))
    for each in members:
        if each not in writer.state.members:
            raise Refusal(f"{writer.roster.name_of(each)} has not joined this campaign yet.")
    return only(each for each in members if not writer.state.is_gm(each))


def _shown(writer: Writer, page: WikiPage, how_much: str = "") -> str:
    character = writer.state.characters.get(page.character or 0)
    what = f"{character.name}'s {page.about}" if character else f"the page “{page.title}”"
    return f"The GM has shown you {how_much}{what}."
