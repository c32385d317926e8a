"""Looking back: folding a log that has retcons, comparing two sheets, and replacing names."""
