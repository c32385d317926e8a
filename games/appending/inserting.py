"""Inserts a batch of rows as one JSON parameter, which Postgres takes apart.

`bulk_create` writes SQL for each value. That took a quarter of an import's time, and a seventh of a post's.
"""

from collections.abc import Collection
from functools import cache
from typing import NamedTuple

import msgspec
from django.db import connection
from django.db.models import AutoField, BinaryField, Model
from psycopg.sql import SQL, Identifier
from psycopg.types.json import Json

_INSERT = SQL(
    "INSERT INTO {table} ({columns}) SELECT {columns} FROM json_populate_recordset(NULL::{table}, %s){ending}"
)
# The hook makes a plain string of a subclass, such as Django's safe strings.
_encoder = msgspec.json.Encoder(enc_hook=str.__str__)


class _Insert(NamedTuple):
    statement: str
    columns: list[str]
    binary_columns: list[str]


def insert_rows(model: type[Model], rows: Collection[object], *, skips_repeats: bool = False) -> None:
    """Inserts with one query. A row is anything with an attribute for each column but an automatic id."""
    if not rows:
        return
    statement, columns, binary_columns = _insert_into(model, skips_repeats)
    records = [{name: getattr(row, name) for name in columns} for row in rows]
    for name in binary_columns:
        for record in records:
            if (value := record[name]) is not None:
                record[name] = f"\\x{value.hex()}"
    with connection.cursor() as cursor:
        cursor.execute(statement, [Json(records, dumps=_encoder.encode)])  # type: ignore[list-item]


@cache
def _insert_into(model: type[Model], skips_repeats: bool) -> _Insert:
    fields = [each for each in model._meta.concrete_fields if not isinstance(each, AutoField)]
    columns = [each.attname for each in fields]
    statement = _INSERT.format(
        table=Identifier(model._meta.db_table),
        columns=SQL(", ").join(map(Identifier, columns)),
        ending=SQL(" ON CONFLICT DO NOTHING" if skips_repeats else ""),
    )
    binary_columns = [each.attname for each in fields if isinstance(each, BinaryField)]
    return _Insert(statement.as_string(), columns, binary_columns)
