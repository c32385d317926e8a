"""Short names for content, by which a page or a caller says what it last saw."""

from hashlib import sha256


def fingerprint(*parts: object) -> str:
    """Returns 16 hex digits that change whenever the `repr` of any part does."""
    return sha256(repr(parts).encode()).hexdigest()[:16]
