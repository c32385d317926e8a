"""The verbs that every ruleset has, besides the plain consequences."""
