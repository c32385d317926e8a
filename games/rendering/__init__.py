"""Turns prose, rolls and reports into HTML, in pieces that each have one audience."""
