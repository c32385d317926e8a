"""The games that come with Turnpost. Each is reached only by its entry point."""
