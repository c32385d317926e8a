"""What was meant as a secret is never shown, however it was typed."""

import pytest

from games.markup import MarkupError, literal, parse, quotable, quote, refuse_mistyped_secrets, render

MEANT_AS_SECRETS = [
    "[privte]key[/privte]",
    "[Prviate=Bo]key",
    "[privatee] key",
    "[privit]key[/privit]",
    "[wisper to Bo: key]",
    "[secert]key[/secert]",
    "[gmrol]1d20[/gmrol]",
    "[pm=Bo]key[/pm]",
    "[PM to Bo: key]",
    "[pm Bo]key[/pm]",
    "[hide]key[/hide]",
    "[hide]key[hide]",
    "[hide=Bo]key",
    "[hidden]key[/hidden]",
    "[dm]key[/dm]",
    "[gmonly]key[/gmonly]",
    "[GM only] key",
    "[GM eyes only: key]",
    "[dm_notes]key[/dm_notes]",
    "[Secret: key]",
    "[whispers]key[/whispers]",
    "[blindroll]1d20[/blindroll]",
    "<private>key</private>",
    "<private>key",
    "{whisper=Bo}key",
    "(private)key(/private)",
    "{secret}key{\\secret}",
    "［private］key［／private］",
    "【ｐｒｉｖａｔｅ】key",
    "[pri\u200bvate]key[/pri\u200bvate]",
    "/w gm key",
    "I nod.\n  /W Bo key",
    "I nod. /w gm key",
    '/whisper "Old Bo" key',
    "/wisper Bo key",
    "[b]/gmroll 1d20[/b]",
    "/gr 1d20",
    "/blindroll 1d20",
    "/msg Bo key",
    "\\w gm key",
    "!whisper Bo key",
    "Hello. /whisper Bo key",
    "[/w gm key]",
    "(/w gm key)",
    "[dm note]key[/dm note]",
    "[hidden text]key[/hidden text]",
    "[hide Bo]key[/hide Bo]",
    "[blind roll]1d20",
    "[to=Bo]key[/to]",
    "[only=Bo]key",
    "[onlygm]key",
    "((GM only: key))",
    "(for the DM’s eyes only) key",
    "(whisper to Bo: key)",
    "[private=Ash, Bo]both [pm=Bo]key[/pm][/private]",
]


@pytest.mark.parametrize("text", MEANT_AS_SECRETS)
def test_a_mistyped_secret_is_refused(text):
    with pytest.raises(MarkupError, match="looks like a secret"):
        refuse_mistyped_secrets(text)


@pytest.mark.parametrize(
    "text",
    [
        "[pirate] [pirate]Arr[/pirate] [primate] [whimper] [whiskers] [privateer] [secure] [secretary]",
        "[hide behind the crate] [Hide: 14] [hide for now] [hidden] [hides] [hide armour]",
        "[whispers] Come here. (whisper) Now. <whispers> [secretly] [privately] (private) (secret)",
        "[Note: away on Monday] [Note to self] [secret door] [notes] [GM's ruling] [DM] [DM: roll it]",
        "[roll]1d20[/roll] [roll=To hit]1d20[/roll] [quote]a[/quote] [troll]a[/troll] [scroll]a[/scroll]",
        "/wave\n/me hides\n/roll 1d20\n/whispers softly\n/private/notes.txt\ntea w/ milk, and /w sugar",
        "[serpent]Hiss[/serpent] [hideout]Home[/hideout] [to] [only]",
        "(whispers to Bo: now) (the GM only smiles)",
        "[list][*]a[/list] [t]a[/t] [table][tr][td]a[/td][/tr][/table] (/s)",
        "At 5 (pm), a box (w=3) https://example.org/w gm/dm/pm",
        "[code]/w gm [hide]a[/hide][/code]",
        "[private][hide]a[/hide][/private] [private=Bo]b[/private] [gmroll]1d20[/gmroll]",
    ],
)
def test_prose_raises_no_alarm_and_is_quoted_untouched(text):
    refuse_mistyped_secrets(text)
    assert "/[i]" not in quotable(text, [])


def test_the_refusal_names_the_tag():
    with pytest.raises(MarkupError, match=r"“\[pm=Old Bo\]”"):
        refuse_mistyped_secrets("Hello. [pm=Old Bo]key[/pm]")


@pytest.mark.parametrize("stored", MEANT_AS_SECRETS[:-1])
def test_a_post_that_is_out_already_can_be_edited_and_quoted(stored):
    def shown(text):
        return "".join(each.html for each in render(parse(text))).replace("<em></em>", "")

    refuse_mistyped_secrets(stored + "\nMore.", stored)
    with pytest.raises(MarkupError):
        refuse_mistyped_secrets(f"{stored}\n{stored}", stored)
    refuse_mistyped_secrets(quote("Bo", quotable(stored, [])))
    refuse_mistyped_secrets(literal(stored))
    assert shown(quotable(stored, [])) == shown(stored)
