"""Stores rows by statements that are composed once for each table.

The ORM writes its SQL anew for each value, which took several times as long as Postgres did to store it.
"""

from collections.abc import Collection, Mapping
from functools import cache, lru_cache
from typing import Any, NamedTuple

import msgspec
from django.db import connection
from django.db.models import AutoField, BinaryField, Field, Model
from psycopg.sql import SQL, Identifier

# The hook makes a plain string of a subclass, such as Django's safe strings.
_encoder = msgspec.json.Encoder(enc_hook=str.__str__)


class _Insert(NamedTuple):
    statement: str
    columns: list[str]
    binary_columns: list[str]


def as_json(value: object) -> str:
    return _encoder.encode(value).decode()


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
        cursor.execute(statement, [as_json(records)])


def columns_of(row: Model) -> dict[str, Any]:
    return {name: getattr(row, name) for name in _fields_of(type(row))}


def update_row(row: Model, stored: Mapping[str, Any]) -> None:
    """Writes the columns that differ from `stored`. A value that was changed in place does not differ."""
    fields = _fields_of(type(row))
    changed = {
        name: fields[name].get_db_prep_save(value, connection)
        for name, value in columns_of(row).items()
        if name not in stored or stored[name] != value
    }
    if changed:
        with connection.cursor() as cursor:
            cursor.execute(_update_of(type(row), tuple(changed)), [*changed.values(), row.pk])


@cache
def _fields_of(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    return {each.attname: each for each in model._meta.concrete_fields if not isinstance(each, AutoField)}


@cache
def _insert_into(model: type[Model], skips_repeats: bool) -> _Insert:
    fields = _fields_of(model)
    statement = SQL(
        "INSERT INTO {table} ({columns}) "
        "SELECT {columns} FROM json_populate_recordset(NULL::{table}, %s){end}"
    ).format(
        table=Identifier(model._meta.db_table),
        columns=SQL(", ").join(map(Identifier, fields)),
        end=SQL(" ON CONFLICT DO NOTHING" if skips_repeats else ""),
    )
    binary = [name for name, field in fields.items() if isinstance(field, BinaryField)]
    return _Insert(statement.as_string(), list(fields), binary)


@lru_cache(maxsize=256)
def _update_of(model: type[Model], columns: tuple[str, ...]) -> str:
    settings = SQL(", ").join(SQL("{} = %s").format(Identifier(each)) for each in columns)
    return (
        SQL("UPDATE {} SET {} WHERE id = %s").format(Identifier(model._meta.db_table), settings).as_string()
    )
