"""What was found in an archive that verifies, in words."""

from collections.abc import Iterator

from engine.archive.verifying import Verification


def summary(found: Verification, *, every_turn: bool = False) -> Iterator[str]:
    title = "".join(filter(str.isprintable, found.header.title))
    yield f"{title}: the {'whole' if found.header.whole else 'reader’s'} archive verifies."
    yield f"Events: {found.events:,}" + (f", {found.sealed:,} of them sealed" if found.sealed else "")
    if found.erasures.altered:
        yield f"Events in which a moderator replaced a name: {found.erasures.altered:,}"
    yield f"Turns published: {found.turns:,}"
    if found.undone:
        yield f"Turns undone by a retcon, and not counted: {found.undone:,}"
    yield f"Rolls that match their seeds: {found.dice.checked:,}"
    counts = {
        "Rolls whose seed is not in the archive, checked only for their sums": found.dice.unchecked,
        "Rolls whose address held an erased name, and so cannot be drawn again": found.dice.readdressed,
        "Successes and failures that match their targets": found.successes.by_target,
        "Successes and failures that a rule decided instead, as by a natural 20": found.successes.by_rule,
    }
    yield from (f"{label}: {count:,}" for label, count in counts.items() if count)
    shown = found.published if every_turn else found.standing[-1:]
    for each in shown:
        yield f"Turn {each.turn}{' (undone)' if each.is_undone else ''} has the chain hash {each.hash}"
        if each.unvouched:
            yield f"It is from an older Turnpost, and cannot vouch for altered events: {each.unvouched:,}"
    if shown:
        but = ", but for the words of those that were altered" if found.erasures.altered else ""
        yield f"Compare a hash with the one on that turn’s post. It vouches for every event up to there{but}."
