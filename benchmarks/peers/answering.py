"""A peer's end of the pipe: it reads a case's name, runs it, and prints the seconds that it took."""

import sys
from time import perf_counter


def answer(**cases):
    print("ready", flush=True)
    for line in sys.stdin:
        start = perf_counter()
        cases[line.strip()]()
        print(perf_counter() - start, flush=True)
