"""Moving a game in from another forum: its sheets, its players' actions, and their claims."""

import re
from collections.abc import Sequence

from accounts.models import User
from accounts.rate_limits import check_rate
from engine.commands.campaign import Join
from engine.commands.cast import ClaimCharacter
from engine.commands.command import require_gm
from engine.commands.moving_in import KeepSeat, MoveIn
from engine.moving_in.pasted_actions import read_pasted_actions
from engine.moving_in.pasted_sheets import PastedSheet, read_pasted_sheets
from engine.refusal import Refusal
from engine.scenario.place import at
from games import markup
from games.reads.claim_links import Claim, open_claim
from games.writes.acting import acting, writing
from games.writes.new_post import NewPost
from games.writes.posts import add_post
from games.writes.single_actions import declare_for_npc

_ALL_SECRET = re.compile(
    r"(\[(?:private|note)\b[^\[\]]*\])(.*)(\[/(?:private|note)\])", re.IGNORECASE | re.DOTALL
)


def add_sheets(user: User, campaign_id: int, pasted: str) -> list[int]:
    """Gives the new characters. What is no part of the game is posted, so that nothing pasted is lost."""
    check_rate(user, "post")
    with acting(user, campaign_id) as (writer, member):
        require_gm(writer.state, member, "move characters in")
        sheets, before = read_pasted_sheets(markup.tidy(pasted)), set(writer.state.characters)
        if not sheets:
            raise Refusal("Paste at least one sheet, starting with its name.")
        writer.do(MoveIn(member, tuple(sheets), writer.next_seq))
        for npcs in (False, True):
            if notes := _notes([each for each in sheets if each.npc == npcs]):
                add_post(writer, user, NewPost(notes, "ooc", None, to=["gm"] * npcs))
        return [key for key in writer.state.characters if key not in before]


def _notes(sheets: Sequence[PastedSheet]) -> str:
    noted = ([f"[b]From the sheet of {markup.literal(s.name)}[/b]", *s.notes] for s in sheets if s.notes)
    return "\n\n".join(map("\n".join, noted))


def enter_actions(user: User, campaign_id: int, pasted: str) -> list[str]:
    """All of them or none. Each player's action becomes a post. Gives what became of each."""
    check_rate(user, "post")
    with acting(user, campaign_id) as (writer, member):
        require_gm(writer.state, member, "enter others' actions")
        usernames = {each.number: each.name for each in writer.roster.members.values()}
        actions = read_pasted_actions(writer.state, markup.tidy(pasted), usernames)
        if not actions:
            raise Refusal("There is no action here. Write each as “Ash: kick the door in”.")
        notices = []
        for key, text in actions.items():
            character = writer.state.characters[key]
            with at(character.name):
                if character.is_npc:
                    notices.append(declare_for_npc(writer, member, key, text))
                else:
                    notices.append(add_post(writer, user, NewPost(_as_action(text), character=key)).notice)
        return notices


def _as_action(text: str) -> str:
    if "[action]" in text.casefold():
        return text
    if (secret := _ALL_SECRET.fullmatch(text)) and "[/" not in secret[2]:
        return f"{secret[1]}[action]{secret[2]}[/action]{secret[3]}"
    return f"[action]{text}[/action]"


def keep_seat(user: User, campaign_id: int, character: int, *, kept: bool) -> None:
    """Keeping it again makes a new link, and ends the old one."""
    with acting(user, campaign_id) as (writer, member):
        writer.do(KeepSeat(member, character, writer.next_seq if kept else 0))


def claim_by_link(user: User, code: str) -> Claim:
    """The link is the GM's word, so it needs no invitation, approval or free seat."""
    claim = open_claim(code)
    with writing(claim.campaign.pk) as writer:
        member = writer.roster.enrol(claim.campaign.pk, user)
        writer.do(Join(member, invited=True))
        writer.do(ClaimCharacter(member, claim.character.id, claim.mark))
    return claim
