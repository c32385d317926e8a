"""Looking back: folding a log that has retcons, comparing two sheets, and the words of the time."""
