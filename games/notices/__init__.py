"""Sends the outbox: notices by mail, and turns and reminders to a Discord channel."""
