"""Looking back: the replay, a figure's history, the charts and the book."""
