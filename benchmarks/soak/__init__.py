"""`make soak`: bots play while the site's processes are killed, and then nothing may be missing."""
