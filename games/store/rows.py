"""The statements that every append and page runs, each compiled once for its model.

The ORM builds its SQL anew for every call, which takes longer than Postgres takes to run these.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

import msgspec
import psycopg
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.backends.utils import CursorWrapper
from django.db.models import Model

Row = TypeVar("Row", bound=Model)
_to_json = msgspec.json.Encoder(enc_hook=str.__str__).encode


def select(model: type[Row], condition: str, *values: Any, **extra: str) -> Iterator[Row]:
    """For a model with no JSONField. Each `extra` is the SQL for a further attribute."""
    names, columns = list(_columns(model)), ", ".join([_listed(model), *extra.values()])
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {columns} FROM {model._meta.db_table} WHERE {condition}", values)
        found = cursor.fetchall()
    for each in found:
        row = model.from_db(DEFAULT_DB_ALIAS, names, each[: len(names)])
        vars(row).update(zip(extra, each[len(names) :], strict=True))
        yield row


def count(model: type[Model], condition: str, *values: Any) -> int:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT count(*) FROM {model._meta.db_table} WHERE {condition}", values)
        return int(cursor.fetchone()[0])


def from_json(model: type[Row], stored: Mapping[str, Any]) -> Row:
    """Of a row that Postgres gave as JSON, to come along with another."""
    values = [each.to_python(stored[each.attname]) for each in model._meta.concrete_fields]
    return model.from_db(DEFAULT_DB_ALIAS, list(_columns(model)), values)


def locked(model: type[Row], key: int) -> Row | None:
    """NO KEY leaves other transactions free to insert rows that refer to it."""
    statement = f"SELECT {_listed(model)} FROM {model._meta.db_table} WHERE id = %s FOR NO KEY UPDATE"
    with _preparing() as cursor:
        cursor.execute(statement, [key])
        found = cursor.fetchone()
    return model.from_db(DEFAULT_DB_ALIAS, list(_columns(model)), found) if found else None


class Batch:
    """Writes that go to Postgres as one statement. Nothing is stored until `send`."""

    def __init__(self) -> None:
        self._new: dict[str, list[Model]] = {}

    def insert(self, rows: Sequence[Model], **computed: str) -> None:
        """As `bulk_create`. A `computed` column is given as text, and stored as that SQL of the text."""
        if rows:
            self._new.setdefault(_insertion(type(rows[0]), *computed.items()), []).extend(rows)

    def send(self, changed: Model | None = None) -> None:
        """`changed` is a stored row, to be saved along with the new ones."""
        statements, values = list(self._new), list[Any](map(_as_json, self._new.values()))
        self._new = {}
        if changed is not None:
            statements.append(_update(type(changed)))
            values += [*(getattr(changed, name) for name in _columns(type(changed))), changed.pk]
        if statements:
            last = statements.pop()
            before = ", ".join(f"part{number} AS ({each})" for number, each in enumerate(statements))
            with _preparing() as cursor:
                cursor.execute(f"WITH {before} {last}" if before else last, values)


@contextmanager
def _preparing() -> Iterator[CursorWrapper]:
    """Postgres plans its statements once. That suits only those whose best plan stays as the tables grow."""
    with connection.cursor() as cursor:
        raw = connection.connection
        cursor.cursor, raw.prepare_threshold = psycopg.Cursor(raw), 0
        try:
            yield cursor
        finally:
            raw.prepare_threshold = None


def _as_json(rows: Sequence[Model]) -> str:
    names = _columns(type(rows[0]))
    plain = [{name: _plain(getattr(row, name)) for name in names} for row in rows]
    return _to_json(plain).decode()


def _plain(value: object) -> object:
    return f"\\x{value.hex()}" if isinstance(value, bytes | memoryview) else value


@cache
def _columns(model: type[Model]) -> dict[str, str | None]:
    """Each one's name and type."""
    fields = model._meta.concrete_fields
    return {each.attname: each.cast_db_type(connection) for each in fields}  # type: ignore[attr-defined]


@cache
def _listed(model: type[Model]) -> str:
    return ", ".join(f'"{name}"' for name in _columns(model))


@cache
def _update(model: type[Model]) -> str:
    assignments = ", ".join(f'"{name}" = %s' for name in _columns(model))
    return f"UPDATE {model._meta.db_table} SET {assignments} WHERE id = %s"


@cache
def _insertion(model: type[Model], *computed: tuple[str, str]) -> str:
    sql = dict(computed)
    given = ", ".join(f'"{name}" {"text" if name in sql else kind}' for name, kind in _columns(model).items())
    stored = ", ".join(sql.get(name, f'"{name}"') for name in _columns(model))
    return (
        f"INSERT INTO {model._meta.db_table} ({_listed(model)}) "
        f"SELECT {stored} FROM json_to_recordset(%s) AS given({given})"
    )
