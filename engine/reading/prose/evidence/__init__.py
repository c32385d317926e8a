"""What a passage says for each thing that a character might do. `ranking` gives each kind its weight."""

# How much there is of each kind of evidence, by the name that it has in `weights.toml`.
Evidence = dict[str, float]
