"""A campaign's Discord channel, reached through a webhook."""
