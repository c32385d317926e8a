"""Tells people what has happened: on the site, by mail and in a Discord channel."""

from games.notices.raising import notify, remind_channel

__all__ = ["notify", "remind_channel"]
