"""The rules that every ruleset shares. Each works through a `Turn`, and refuses what cannot be done."""
