"""The one write path. Pages, the API, tasks and commands all change a campaign through these functions."""
