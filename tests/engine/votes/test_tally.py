import pytest

from engine.votes.lines import MOST_LINES, votes_in
from engine.votes.tally import Cast, tally

USERS = dict(enumerate(["ann", "ben", "cat", "dev", "Eve Ö"], 1))
NUMBERS = {name: number for number, name in USERS.items()}


def count(*posts, names=()):
    """Each post is "user: text". Gives each result's text with its voters."""
    casts = [
        Cast(vote, seq, NUMBERS[post.partition(": ")[0]])
        for seq, post in enumerate(posts)
        for vote in votes_in(post.partition(": ")[2].splitlines())
    ]
    return [(each.vote.whole, " ".join(map(USERS.get, each.voters))) for each in tally(casts, NUMBERS, names)]


@pytest.mark.parametrize(
    "line",
    [
        "[x] Run",
        "[✓] Run",
        "[✔️]Run",
        "[+] Run",
        "  [ X ]  Run ",
        "-[X] Run",
        "– [X] Run",
        "**[X] Run**",
        "[X]: Run",
    ],
)
def test_a_vote_may_be_marked_as_on_other_forums(line):
    assert count(f"ann: {line}") == [("Run", "ann")]


@pytest.mark.parametrize("line", ["> [X] Run", "I say [X] Run", "[X]", "[XX] Run", "[1] Run"])
def test_other_lines_are_no_votes(line):
    assert count(f"ann: {line}") == []


@pytest.mark.parametrize(
    ("right", "other"),
    [
        ("Open the gate", "open  the GATE!!"),
        ("Open the gate", "Open gate."),
        ("Open the gate", "Opn teh gate"),
        ("Take Ash's sword", "take Ash’s sword"),
        ("Take Ash's sword", "take ashs sword"),
        ("Say “yes”", 'say "yes"'),
        ("Don't fight", "do not fight"),
        ("Don't fight", "dont fight"),
        ("Go north-east", "go northeast"),
        ("Go north", "go nroth"),
        ("Attack Goblin 1", "atack goblin #1"),
        ("Attack the Goblin", "Attack the Gobln"),
        ("Search the library", "serch the libary"),
        ("Cross the bridge", "cross the bridje"),
        ("Pay 1,000 gold", "pay 1000 gold"),
        ("Follow Zarquon", "follow Zarqoun"),
        ("Rest & eat", "rest and eat"),
    ],
)
def test_small_differences_of_spelling_are_merged(right, other):
    found = count(f"ann: [X] {other}", f"ben: [X] {right}", f"cat: [X] {right}")
    assert found == [(right, "ann ben cat")]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("attack Goblin 1", "attack Goblin 2"),
        ("attack Goblin 1", "attack Goblin 11"),
        ("attack Goblin A", "attack Goblin B"),
        ("attack Goblin", "attack Goblins"),
        ("attack the orc", "attack the orb"),
        ("go north", "go south"),
        ("go east", "go west"),
        ("do open it", "don't open it"),
        ("we can go", "we can't go"),
        ("lock the door", "unlock the door"),
        ("buy the horse", "buy the house"),
        ("fight", "flight"),
        ("take the trail", "take the trial"),
        ("talk to Kira", "talk to Kyra"),
        ("talk to Velna", "talk to Velma"),
        ("ask Henry VIII", "ask Henry VII"),
        ("Ash follows Bo", "Bo follows Ash"),
        ("bid +1", "bid -1"),
        ("pay 1.5", "pay 15"),
        ("take 1, 2", "take 12"),
        ("👍", "👎"),
        ("北へ行く", "南へ行く"),
        ("?", "!"),
    ],
)
def test_votes_that_differ_in_meaning_stay_apart(one, other):
    assert count(f"ann: [X] {one}", f"ben: [X] {other}") == [(one, "ann"), (other, "ben")]


def test_a_typo_never_gives_the_wording_or_joins_two_meanings():
    assert count("ann: [X] go nroth", "ben: [X] go nroth", "cat: [X] Go north") == [
        ("Go north", "ann ben cat")
    ]
    assert len(count("ann: [X] buy hoose", "ben: [X] buy horse", "cat: [X] buy house")) == 3


def test_a_name_in_the_game_is_no_typo():
    posts = "ann: [X] hit dragn", "ben: [X] hit dragon"
    assert (len(count(*posts)), len(count(*posts, names=["Dragn"]))) == (1, 2)


def test_the_latest_post_with_votes_is_the_ballot_and_each_line_counts_once():
    found = count("ann: [X] Run", "ben: [X] Hide", "ann: [X] Fight\n[X] Hide\n[x] hide", "ann: Hello")
    assert found == [("Hide", "ben ann"), ("Fight", "ann")]


def test_of_a_tie_the_oldest_standing_vote_is_first():
    assert count("ann: [X] Run", "ben: [X] Hide", "ann: [X] Run") == [("Hide", "ben"), ("Run", "ann")]


def test_a_vote_for_a_user_follows_theirs_down_a_chain():
    found = count("ann: [X] @Ben", "ben: [X] Plan cat", "cat: [X] Run", "cat: [X] Hide", "dev: [X] ann.")
    assert found == [("Hide", "ann ben cat dev")]


def test_a_circle_or_a_user_with_no_ballot_gives_no_vote():
    assert count("ann: [X] ben", "ben: [X] ann", "cat: [X] cat", "dev: [X] eve ö") == []
    assert count("ann: [X] ben\n[X] Run", "ben: [X] ann") == [("Run", "ann ben")]


def test_an_offer_is_listed_with_no_votes_and_is_never_a_user():
    found = count("ann: [ ] Dog\n[] Cat", "ben: [X] cat", "cat: [X] Run")
    assert found == [("Cat", "ben"), ("Run", "cat"), ("Dog", "")]


def test_details_belong_to_the_vote_above_them():
    found = count(
        "ann: [X] Fire\n-[X] Left", "ben: [X] Fire\n-[X] Right", "cat: - [X] fire\n-- [X] left\n- [X] Run"
    )
    assert found == [("Fire\n- Left", "ann cat"), ("Fire\n- Right", "ben"), ("Run", "cat")]


def test_a_plan_is_backed_by_name_and_only_its_author_revises_it():
    found = count(
        "ann: [X] Plan Fox\n-[X] Wait",
        "ben: [X] plan: fox",
        "ann: [X] Plan Fox\n-[X] Wait\n-[X] Climb",
        "cat: [X] Plan Fox\n-[X] Surrender",
        "ann: [X] Run",
        "dev: [X] Plan Fox",
    )
    assert found[:2] == [("Plan Fox\n- Wait\n- Climb", "ben dev"), ("Plan Fox\n- Surrender", "cat")]


def test_only_so_many_lines_of_a_post_count():
    assert len(votes_in(f"[X] Door {each}" for each in range(MOST_LINES + 5))) == MOST_LINES
