"""What members ask of the game. `decide` answers a command with facts, or with a refusal."""

from engine.commands.command import Command, decide

__all__ = ["Command", "decide"]
