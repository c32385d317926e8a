"""What was found in an archive that verifies, in words."""

from collections.abc import Iterator, Sequence

from engine.archive.verifying import TurnHash, Verification


def summary(found: Verification, earlier_turns: Sequence[TurnHash] = ()) -> Iterator[str]:
    title = "".join(filter(str.isprintable, found.header.title))
    yield f"{title}: the {'whole' if found.header.whole else 'reader’s'} archive verifies."
    yield f"Events: {found.events:,}" + f", {found.sealed:,} of them sealed" * bool(found.sealed)
    yield f"Turns published: {found.turns:,}"
    yield f"Rolls that match their seeds: {found.dice.checked:,}"
    if found.dice.unchecked:
        yield f"Rolls whose seed is not in the archive, checked only for their sums: {found.dice.unchecked:,}"
    if found.last_turn:
        for each in (*earlier_turns, found.last_turn):
            yield f"Turn {each.turn} has the chain hash {each.hash}"
        yield "Compare a hash with the one on that turn’s post. It vouches for every event up to there."
