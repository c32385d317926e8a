"""The adventures that come with the installed rulesets."""

from functools import cache

from msgspec import Struct

from accounts.invitations import sign_up_is_open
from engine.names import did_you_mean, name_key
from engine.refusal import Refusal
from engine.ruleset.lookup import installed
from engine.scenario.reading import read_scenario
from games.models import DemoCampaign
from games.store.roster import Visitor


class Adventure(Struct, frozen=True):
    title: str
    rules: str
    file: bytes
    plays_itself: bool
    # The first paragraph of its premise.
    pitch: str


@cache
def bundled() -> dict[str, Adventure]:
    """Returns the bundled adventures, keyed by `ruleset/name`."""
    return {
        f"{key}/{name}": _adventure(ruleset.title, file)
        for key, ruleset in installed().items()
        for name, file in ruleset.adventures.items()
    }


def _adventure(rules: str, file: bytes) -> Adventure:
    scenario = read_scenario(file)
    return Adventure(
        scenario.title, rules, file, scenario.autopilot, scenario.premise.strip().split("\n\n")[0]
    )


def welcomes_guests() -> bool:
    """Whether visitors get guest accounts, which is only on a demo site with open sign-up."""
    return sign_up_is_open() and DemoCampaign.objects.exists()


def on_the_front_page(user: Visitor) -> dict[str, Adventure]:
    is_shown = DemoCampaign.objects.exists() if user.is_authenticated else welcomes_guests()
    return {name: each for name, each in bundled().items() if each.plays_itself} if is_shown else {}


def adventure_named(name: str) -> Adventure:
    for key, adventure in bundled().items():
        if name_key(key) == name_key(name):
            return adventure
    hint = did_you_mean(name, bundled()) or f" This site has: {', '.join(bundled()) or 'none'}."
    raise Refusal(f"There is no adventure “{name[:80]}”.{hint}")
