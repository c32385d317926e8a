"""Scenes with model-labelled lines of prose, to fit the reader's weights on and to measure it by."""
