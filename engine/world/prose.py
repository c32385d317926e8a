"""How the game refers to words that it does not store."""

# The salted digest that names a piece of prose. The words themselves are stored outside the log.
Digest = str
