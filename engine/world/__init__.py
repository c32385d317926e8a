"""The things that a game's state is made of. They are data; `engine.mechanics` has their rules."""
