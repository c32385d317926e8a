"""The `eventsourcing` library on Postgres, with its defaults. Arguments: events to fold, appends a round."""

import os
import sys
from random import Random

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from benchmarks.peers.answering import answer
from benchmarks.prose import sentences

choices = Random(0)
TEXT = sentences(choices)


class Tally(Aggregate):
    def __init__(self):
        self.pips = 0

    @event("Rolled")
    def roll(self, character, text, faces):
        self.pips += faces[0]


def main(events, appends):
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
    long, growing = Tally(), Tally()
    for number in range(1, events):
        long.roll(number % 10, TEXT, choices.choices(range(1, 7), k=3))
        if number % 5000 == 0:
            store.save(long)
    store.save(long, growing)
    with store.factory.datastore.get_connection() as connection:
        connection.execute("VACUUM ANALYZE")

    def fold():
        folded = store.repository.get(long.id)
        assert (folded.version, folded.pips) == (long.version, long.pips)

    def append():
        for _ in range(appends):
            growing.roll(1, TEXT, [1, 2, 3])
            assert len(store.save(growing)) == 1

    answer(fold=fold, append=append)
    store.close()


main(*map(int, sys.argv[1:]))
