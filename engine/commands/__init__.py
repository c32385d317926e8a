"""What members ask of the game. `decide` answers a command with facts, or with a refusal."""
