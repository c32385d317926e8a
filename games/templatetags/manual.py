"""Links from the site's pages to the part of the manual that explains them."""

from django.http import HttpRequest
from django.template import Library
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.rendering.manual import INDEX, address_in_manual

register = Library()

# Each place in the manual, with the names of the routes whose Help link leads there.
EXPLAINS = {
    "players/playing#joining-a-game": "directory join",
    "players/playing#your-sheet": "sheet",
    "players/playing#being-away": "absence",
    "players/markup#editing-and-withdrawing": "edit_post",
    "players/threads": "threads search",
    "players/threads#following": "follow",
    "players/threads#more-threads": "new_thread thread_settings",
    "players/votes#quests": "quest votes",
    "players/history": "history past_turn why",
    "players/history#charts": "charts",
    "players/history#the-book": "book",
    "players/history#lifting-the-veil": "veil",
    "players/accounts#settings": "account_settings account_username account_data",
    "players/accounts#notices": "notices notice_settings",
    "gms/start": "new_campaign",
    "gms/running-a-game": "desk resolve_list",
    "gms/deadlines-and-seats": "campaign_settings",
    "gms/deadlines-and-seats#the-listing": "listing",
    "gms/deadlines-and-seats#seats": "table applications",
    "gms/deadlines-and-seats#deadlines": "pace",
    "gms/deadlines-and-seats#discord": "discord",
    "gms/world#changing-things-between-turns": "world",
    "gms/world#the-map-of-the-rooms": "map",
    "gms/world#battle-maps": "battle_maps room_grid stage_grid",
    "gms/stages": "stages stage",
    "gms/stages#trials": "trial",
    "gms/pages": "wiki wiki_new wiki_page wiki_edit wiki_history wiki_readers",
    "gms/pages#the-stash": "stash",
    "gms/moving-in": "move_in moved_in",
    "gms/moving-in#actions": "enter_actions",
    "gms/corrections#retcon": "retcons",
    "gms/corrections#names": "names report_names",
    "gms/archives": "archive hand_in_archive transfer",
    "gms/archives#placeholders": "placeholders",
    "gms/archives#fork": "fork",
    "rules/rules-core#meters": "sheet_rules",
    "rules/rules-core#timers": "timers",
    "rules/rules-core#scenes": "scenes",
    "rules/rules-core#rooms": "rooms room door",
    "rules/rules-core#npcs": "npcs",
    "rules/own-rules#result-tables": "tables",
    "rules/own-rules#moves-abilities-items-and-spells": "entries",
    "rules/packs": "pack take_pack pack_entry",
    "api#tokens": "account_tokens",
    "admin": "admin_users admin_invitations",
    "faults#work-that-keeps-failing": "failed_tasks",
}
_PLACE_OF_ROUTE = {route: place for place, routes in EXPLAINS.items() for route in routes.split()}


@register.simple_tag
def help_address(request: HttpRequest) -> str:
    """Returns the address of what explains the present page, or else of the manual's index."""
    route = request.resolver_match.url_name if request.resolver_match else None
    return address_in_manual(_PLACE_OF_ROUTE.get(route or "", INDEX))


@register.simple_tag
def help_link(place: str, words: str) -> SafeString:
    """Links to a place in the manual. It opens in a new tab, to be read beside a half-filled form."""
    return format_html(
        '<a class="help-link" href="{}" target="_blank" title="Opens the manual in a new tab">{}</a>',
        address_in_manual(place),
        words,
    )
