"""Plays one database's campaigns, in a process of its own. Arguments: the database's name, and the scale."""

import sys

import django

from benchmarks.scale import SCALES

if __name__ == "__main__":
    django.setup()
    # It imports models, which need Django loaded first.
    from benchmarks.campaigns import play

    play(sys.argv[1], SCALES[sys.argv[2]])
