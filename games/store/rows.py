"""The statements that every append and page runs, each compiled once for its model.

The ORM builds its SQL anew for every call, which takes longer than Postgres takes to run these.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from operator import itemgetter
from typing import Any, TypeVar

import msgspec
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Model
from django.db.models.base import ModelState

from games.store import prepared

Row = TypeVar("Row", bound=Model)
# A value for each of a model's columns, by name.
Columns = Mapping[str, Any]
_to_json = msgspec.json.Encoder(enc_hook=str.__str__).encode


def select(model: type[Row], condition: str, *values: Any, **extra: str) -> Iterator[Row]:
    """For a model with no JSONField. Each `extra` is the SQL for a further attribute."""
    with connection.cursor() as cursor:
        cursor.execute(_selection(model, condition, *extra.values()), values)
        found = cursor.fetchall()
    yield from _with_extras(model, found, extra)


def by_key(model: type[Row], condition: str, *values: Any, **extra: str) -> Iterator[Row]:
    """As `select`, but planned once. So only one index may suit the condition."""
    found = prepared.run(_selection(model, condition, *extra.values()), values)
    yield from _with_extras(model, found, extra)


def _with_extras(model: type[Row], found: prepared.Rows, extra: Collection[str]) -> Iterator[Row]:
    for each in found:
        row = loaded(model, each)
        vars(row).update(zip(extra, each[len(each) - len(extra) :], strict=True))
        yield row


def count(model: type[Model], condition: str, *values: Any) -> int:
    [[found]] = prepared.run(f"SELECT count(*) FROM {model._meta.db_table} WHERE {condition}", values)
    return int(found)


def from_json(model: type[Row], stored: Mapping[str, Any]) -> Row:
    """Of a row that Postgres gave as JSON, to come along with another."""
    return loaded(model, [each.to_python(stored[each.attname]) for each in model._meta.concrete_fields])


def loaded(model: type[Row], values: Iterable[Any]) -> Row:
    """As `from_db`, of every column in order. Like unpickling, it skips the constructor and its signals."""
    row = model.__new__(model)
    row._state = state = ModelState()
    state.adding, state.db = False, DEFAULT_DB_ALIAS
    vars(row).update(zip(_columns(model), values, strict=False))
    return row


def locked(model: type[Row], key: int) -> Row | None:
    """NO KEY leaves other transactions free to insert rows that refer to it."""
    return next(by_key(model, "id = %s FOR NO KEY UPDATE", key), None)


class Batch:
    """Writes that go to Postgres as one statement. Nothing is stored until `send`."""

    def __init__(self) -> None:
        self._new: dict[str, list[Columns]] = {}

    def insert(self, rows: Sequence[Model], **computed: str) -> None:
        """As `bulk_create`. A `computed` column is given as text, and stored as that SQL of the text."""
        if rows:
            model = type(rows[0])
            self.add(model, [{name: vars(row)[name] for name in _columns(model)} for row in rows], **computed)

    def add(self, model: type[Model], rows: Sequence[Columns], **computed: str) -> None:
        """For rows that come by the hundred, where making a model of each costs more than storing it."""
        if rows:
            assert rows[0].keys() == _columns(model).keys()
            self._new.setdefault(_insertion(model, *computed.items()), []).extend(rows)

    def send(self, changed: Model | None = None) -> None:
        """`changed` is a stored row, to be saved along with the new ones."""
        statements = list(self._new)
        values: list[Any] = [_to_json(each).decode() for each in self._new.values()]
        self._new = {}
        if changed is not None:
            statement, values_of = _update(type(changed))
            statements.append(statement)
            values += values_of(vars(changed))
        if statements:
            prepared.run(_as_one(*statements), values)


@cache
def _columns(model: type[Model]) -> dict[str, str | None]:
    """Each one's name and type."""
    fields = model._meta.concrete_fields
    return {each.attname: each.cast_db_type(connection) for each in fields}  # type: ignore[attr-defined]


@cache
def _listed(model: type[Model]) -> str:
    return ", ".join(f'"{name}"' for name in _columns(model))


@cache
def _selection(model: type[Model], condition: str, *extra: str) -> str:
    return f"SELECT {', '.join([_listed(model), *extra])} FROM {model._meta.db_table} WHERE {condition}"


@cache
def _update(model: type[Model]) -> tuple[str, Callable[[Columns], tuple[Any, ...]]]:
    names = [name for name in _columns(model) if name != "id"]
    assignments = ", ".join(f'"{name}" = %s' for name in names)
    return f"UPDATE {model._meta.db_table} SET {assignments} WHERE id = %s", itemgetter(*names, "id")


@cache
def _insertion(model: type[Model], *computed: tuple[str, str]) -> str:
    kinds = _columns(model)
    sql = {name: f"decode(\"{name}\", 'base64')" for name in kinds if kinds[name] == "bytea"} | dict(computed)
    given = ", ".join(f'"{name}" {"text" if name in sql else kind}' for name, kind in kinds.items())
    stored = ", ".join(sql.get(name, f'"{name}"') for name in kinds)
    return (
        f"INSERT INTO {model._meta.db_table} ({_listed(model)}) "
        f"SELECT {stored} FROM json_to_recordset(%s) AS given({given})"
    )


@cache
def _as_one(*statements: str) -> str:
    before = ", ".join(f"part{number} AS ({each})" for number, each in enumerate(statements[:-1]))
    return f"WITH {before} {statements[-1]}" if before else statements[-1]
