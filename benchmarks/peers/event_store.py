"""The `eventsourcing` library on Postgres, with its defaults. Arguments: `fill` or `answer`, and a size."""

import os
import sys
from random import Random
from uuid import UUID

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from benchmarks.peers.answering import answer
from benchmarks.prose import sentences

choices = Random(0)
TEXT = sentences(choices)


class Tally(Aggregate):
    @staticmethod
    def create_id():
        return UUID(int=1)

    def __init__(self):
        self.pips = 0

    @event("Rolled")
    def roll(self, character, text, faces):
        self.pips += faces[0]


def main(job, events):
    store = Application(
        env={
            "PERSISTENCE_MODULE": "eventsourcing.postgres",
            "POSTGRES_DBNAME": os.environ["PGDATABASE"],
            "POSTGRES_HOST": os.environ["PGHOST"],
            "POSTGRES_PORT": os.environ["PGPORT"],
            "POSTGRES_USER": os.environ["PGUSER"],
            "POSTGRES_PASSWORD": "unused",
        }
    )
    rolls = [choices.choices(range(1, 7), k=3) for _ in range(1, events)]
    pips = sum(faces[0] for faces in rolls)

    def fold():
        folded = store.repository.get(Tally.create_id())
        assert (folded.version, folded.pips) == (events, pips)

    if job == "fill":
        tally = Tally()
        for number, faces in enumerate(rolls):
            tally.roll(number % 10, TEXT, faces)
            if number % 5000 == 0:
                store.save(tally)
        store.save(tally)
    else:
        answer(fold=fold)
    store.close()


main(sys.argv[1], int(sys.argv[2]))
