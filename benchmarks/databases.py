"""The benchmark's databases, which are all on its one Postgres."""

import os
from collections.abc import Sequence
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict


def url_of(database: str) -> str:
    return os.environ["DATABASE_URL"].replace("/turnpost?", f"/{database}?")


def connect(database: str = "turnpost") -> psycopg.Connection[Any]:
    return psycopg.connect(url_of(database), autocommit=True)


def ask(database: str, query: str, values: Sequence[object] | None = None) -> Any:
    """Returns the first value of the query's answer."""
    with connect(database) as server:
        return server.execute(query, values).fetchall()[0][0]


def run(database: str, *statements: str) -> None:
    with connect(database) as server:
        for statement in statements:
            server.execute(statement)


def create(database: str, template: str = "template0") -> None:
    """Replaces the database with a copy of the template."""
    run(
        "turnpost",
        f"DROP DATABASE IF EXISTS {database} WITH (FORCE)",
        f"CREATE DATABASE {database} TEMPLATE {template} STRATEGY FILE_COPY",
    )


def for_a_peer(database: str) -> dict[str, str]:
    """The whole environment of a peer's process."""
    server = conninfo_to_dict(os.environ["DATABASE_URL"])
    return {f"PG{key.upper()}": str(server[key]) for key in ("host", "port", "user")} | {
        "PGDATABASE": database
    }
