"""Who will read what a GM has pasted."""

from engine.world.audience import Audience
from games.reads.reader import Reader


def readers_of(reader: Reader, audience: Audience) -> list[str] | None:
    """Names the members besides the reader, and the unclaimed characters. None is everyone."""
    return None if audience is None else reader.names_in(audience, besides=reader.member)
