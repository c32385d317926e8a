"""A few turns of any ruleset, with one of each thing that can happen to a post."""

from contextlib import suppress
from random import Random

from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.usernames import user_for_name
from engine.commands.cast import AddCharacter
from engine.reading.composer import available_moves, understand
from engine.reading.move_writing import move_text
from engine.refusal import Refusal
from engine.ruleset.lookup import ruleset_named
from engine.scenario.reading import read_scenario
from games.composing.new_post import NewPost
from games.models import Campaign
from games.reads.reader import reader_of
from games.reads.seating.line import WantedCharacter
from games.writes import campaigns, desk, moderation, pictures, posts, resolving
from games.writes.acting import acting
from games.writes.retcon import retcon
from games.writes.seats import ask_for_seat
from tests.games.table import picture_file

TURNS = 4


def play_demo(ruleset, next_day):
    gm, ash, bo = (user_for_name(f"demo-{name}") for name in ("gm", "ash", "bo"))
    campaign, random = _start(gm, ruleset), Random(ruleset)
    cast = dict(zip((ash, bo), reader_of(gm, campaign).state.party(), strict=False))
    for user, character in cast.items():
        ask_for_seat(user, campaign, WantedCharacter(claims=character.id))

    def post(user, text, **more):
        return posts.write_post(user, campaign, NewPost(text, **more)).post

    pictures.set_portrait(ash, campaign, cast[ash].id, SimpleUploadedFile("a.png", picture_file().read()))
    sketch = pictures.upload_picture(gm, campaign, SimpleUploadedFile("b.png", picture_file().read()))
    post(gm, f"The way ahead. [img]{sketch.get_absolute_url()}[/img] [note]It is watched.[/note]")
    post(ash, "Keep your eyes open. [[1d6]]", to=["demo-bo"], character=None)
    posts.edit_post(bo, campaign, post(bo, "Redy. [[2d6+1]]"), {0: "Ready, “café” and all. [[2d6+1]]"})
    posts.withdraw_post(bo, campaign, post(bo, "Wrong thread.", thread="ooc"))
    moderation.erase_post(gm, campaign, post(ash, "Best forgotten.", thread="ooc"))
    for turn in range(1, TURNS + 1):
        for user in cast:
            if action := _something_to_do(reader_of(user, campaign), random):
                post(user, f"On we go. [action]{action}[/action]")
        row = Campaign.objects.get(pk=campaign)
        narration = {0: "The light changes. [gmroll]1d20[/gmroll]"}
        desk.resolve_turn(gm, campaign, row.turn, publish=True, narration=narration)
        resolving.work_on_turn(campaign, row.turn_seq)
        assert Campaign.objects.get(pk=campaign).turn == row.turn + 1
        if turn == TURNS - 1:
            retcon(gm, campaign, row.turn - 1, "Let us take that again.")
        next_day()
    post(ash, "Who is next? [[1d20]]", character=None)
    return campaign


def _start(gm, name):
    ruleset = ruleset_named(name)
    # One that plays itself asks for choices, and not for moves.
    adventures = [each for each in ruleset.adventures.values() if not read_scenario(each).autopilot]
    if adventures:
        campaign = campaigns.start_from_scenario(gm, adventures[0]).pk
    else:
        campaign = campaigns.start_campaign(gm, f"A short game of {ruleset.title}", name).pk
    with acting(gm, campaign) as (writer, member):
        for character in ("Ash", "Bo")[len(writer.state.party()) :]:
            writer.do(AddCharacter(member, character, unclaimed=True))
        if not adventures:
            writer.do(AddCharacter(member, "Guard", npc=True))
    return campaign


def _something_to_do(reader, random):
    for character in reader.own_characters:
        offers = [
            each for each in available_moves(reader.state, reader.member, character.id) if each.name != "pass"
        ]
        texts = []
        # Those with odds come first, since they roll.
        for offer in sorted(offers, key=lambda each: (each.odds is None, random.random())):
            chosen = {each.parameter.name: each.choices[0].label for each in offer.fields if each.choices}
            with suppress(Refusal):
                texts.append(move_text(reader.state, offer.name, chosen))
        for text in (*texts, "look about"):
            if not understand(reader.state, reader.member, character.id, text).refusal:
                return text
    return None
