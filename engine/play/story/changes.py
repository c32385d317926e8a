"""What a turn left different, and who did not act in it."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from engine.effects.harm import TEMPORARY
from engine.english import in_a_list, signed
from engine.events import sheet, world
from engine.events.hidden_numbers import HealthSeen
from engine.play.figures import is_watched
from engine.play.report import Report
from engine.play.story.account import Setting
from engine.play.story.results import NEW_VALUE, is_setting_up
from engine.play.telling import Line, describe_condition
from engine.play.wording import wording_of
from engine.world.audience import Audience, covers


class Difference(Struct, frozen=True):
    """A figure as it was and is. With no label it is a condition, and with no `was` it only says `now`."""

    label: str
    now: str
    was: str = ""

    def __str__(self) -> str:
        return " ".join(filter(None, [self.label, self.was and f"{self.was} →", self.now]))


class Changed(Struct, frozen=True):
    """It has no name if it is the scene's."""

    name: str
    audience: Audience
    differences: tuple[Difference, ...]

    def __str__(self) -> str:
        return ": ".join(filter(None, [self.name, ", ".join(map(str, self.differences))]))


def what_changed(setting: Setting, lines: Iterable[Line]) -> list[Changed]:
    """Read from the lines and not from the sheets, which may have changed while they were out of sight."""
    figures: dict[tuple[int, Audience], dict[tuple[type, str], list[Line]]] = {}
    for line in (each for each in lines if each.half != "plain" and not is_setting_up(setting.before, each)):
        owner, name = getattr(line.event, "character", None), getattr(line.event, "name", "")
        kind: type = type(line.event)
        if isinstance(line.event, sheet.MeterChanged):
            kind, name = sheet.MeterSet, line.event.meter.name
        if line.kind == "note" and (value := NEW_VALUE.fullmatch(line.text)):
            owner, name = 0, value[1]
        if isinstance(owner, int) and name not in setting.book.unlisted and not _is_derived(setting, line):
            figures.setdefault((owner, line.audience), {}).setdefault((kind, name), []).append(line)
    changed = []
    for (owner, audience), runs in sorted(figures.items(), key=lambda each: (not each[0][0], each[0][0])):
        if any(_is_the_end(run[-1]) for run in runs.values()):
            runs = {key: run for key, run in runs.items() if _outlasts_its_owner(setting, run[-1])}
        lives = {key for key, run in runs.items() if setting.is_by_kind and _is_of_life(setting, run[-1])}
        meters_first = sorted(runs.items(), key=lambda e: (e[0] not in lives, e[0][0] is not sheet.MeterSet))
        if differences := tuple(filter(None, (_difference(setting, run) for _, run in meters_first))):
            changed.append(Changed(setting.name(owner) if owner else "", audience, differences))
    return changed


def _is_derived(setting: Setting, line: Line) -> bool:
    """Whether it is a stat that a pack's passives moved, and that does not matter in a fight."""
    if not (isinstance(line.event, sheet.StatSet) and setting.after.own.pack):
        return False
    return not (line.key or line.override or is_watched(setting.after, line.event.name))


def _is_the_end(line: Line) -> bool:
    return isinstance(line.event, sheet.ConditionSet) and bool(
        line.event.condition and line.event.condition.final
    )


def _outlasts_its_owner(setting: Setting, line: Line) -> bool:
    """Nobody needs to know how much ammunition the dead have left."""
    return _is_the_end(line) or _is_of_life(setting, line)


def _is_of_life(setting: Setting, line: Line) -> bool:
    return isinstance(line.event, sheet.MeterChanged) and setting.is_life(line.event)


def _difference(setting: Setting, run: list[Line]) -> Difference | None:
    first, last = run[0].event, run[-1].event
    net = sum(line.amount or 0 for line in run)
    match last:
        case HealthSeen(health=health) if isinstance(first, HealthSeen):
            return None if health == first.was else Difference("health", health, first.was)
        case sheet.MeterChanged(meter=meter) | sheet.MeterSet(meter=meter) if meter:
            was = (
                first.meter.value - first.amount + first.excess
                if isinstance(first, sheet.MeterChanged)
                else None
            )
            if was == meter.value and isinstance(last, sheet.MeterChanged):
                return None
            if setting.is_by_kind and was is None and not meter.value and len(run) == 1:
                return None
            shown = "" if was in (None, meter.value) else f"{was:,}"
            return Difference(meter.label, f"{meter.value:,}/{meter.maximum:,}", shown)
        case sheet.ConditionSet(_, name, condition) if isinstance(first, sheet.ConditionSet):
            if condition:
                rounds = condition.rounds and condition.rounds - last.renewed
                return Difference("", describe_condition(replace(condition, rounds=rounds)))
            return None if first.condition else Difference("", f"no longer {name}")
        case sheet.ItemsChanged() | sheet.MoneyChanged() if not net:
            return None
        case sheet.ItemsChanged(_, name):
            return Difference(name, signed(net))
        case sheet.MoneyChanged(_, _, balance):
            return Difference(wording_of(setting.after).money_label, f"{balance:,}", f"{balance - net:,}")
        case sheet.StatSet(_, name, value) if value is not None:
            old = _stat_before(setting, run[0], last)
            return (
                None
                if old == value
                else Difference(name.replace("_", " "), f"{value:,}", "" if old is None else f"{old:,}")
            )
        case sheet.DetailSet(_, name, text) if text:
            return Difference(name, text)
        case sheet.TraitSet(_, name, trait):
            return Difference("trait", trait.name if trait else f"no longer {name}")
        case sheet.MeterSet(_, name) if setting.is_by_kind or name == TEMPORARY:
            # A pack's meters come and go with what brings them.
            return None
        case sheet.MeterSet(_, name) | sheet.StatSet(_, name) | sheet.DetailSet(_, name):
            return Difference(name.replace("_", " "), "gone")
    found = NEW_VALUE.fullmatch(run[-1].text) if run[-1].kind == "note" else None
    return Difference(found[1], found[2]) if found else None


def _stat_before(setting: Setting, line: Line, change: sheet.StatSet) -> int | None:
    """Under a pack, where stats move and move back. It is only for a sheet that was in sight."""
    old = setting.before.characters.get(change.character)
    is_known = old is not None and setting.is_by_kind and covers(old.audience, line.audience)
    return old.stats.get(change.name) if old and is_known else None


def who_did_not_act(setting: Setting, report: Report) -> Iterator[tuple[Audience, str]]:
    """Those whom the turn waited for in vain, told to those who see whether they could have acted."""
    held = {line.event.scene for line in report.upkeep if isinstance(line.event, world.SceneHeld)}
    acted = {row.action.character for row in report.rows} | setting.before.actions.keys()
    idle: dict[Audience, list[str]] = {}
    for each in setting.before.party():
        is_excused = each.stopped_by or each.scene in held or setting.before.in_free_play(each)
        if not (each.id in acted or is_excused or setting.before.is_free_to_claim(each)):
            idle.setdefault(each.audience, []).append(each.name)
    return ((audience, f"{in_a_list(names)} did not act.") for audience, names in idle.items())
