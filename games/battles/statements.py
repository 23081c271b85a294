"""Runs the SQL that every order needs. Each statement is built once, from its model.

The ORM takes several times longer to write one of these than the database does to run it.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.utils import CursorWrapper
from django.db.models import Field, Model

Row = Mapping[str, Any]  # by column
Names = tuple[str, ...]

_QUOTED, _EQUALS = '"{}"', '"{}" = %s'
_ROWS_A_QUERY = 100  # SQLite may take no more than 999 values
_CONVERTED = ("BinaryField", "DateTimeField", "DurationField")  # a database takes any other value as it is


def insert(model: type[Model], row: Row) -> None:
    with _executed(_insert_sql(model, tuple(row), 1), model, row):
        pass


def upsert(model: type[Model], rows: Sequence[Row], unique: Names) -> dict[Any, int]:
    """Inserts rows, or updates those that exist. Returns each one's id, by the last of its unique columns."""
    ids: dict[Any, int] = {}
    for start in range(0, len(rows), _ROWS_A_QUERY):
        batch = rows[start : start + _ROWS_A_QUERY]
        with _executed(_upsert_sql(model, tuple(batch[0]), len(batch), unique), model, *batch) as cursor:
            ids.update(cursor.fetchall())
    return ids


def update(model: type[Model], values: Row, where: Row) -> bool:
    """Updates the rows that match, and returns whether any did."""
    given = _without_nulls(where)
    sql = _update_sql(model, tuple(values)) + _where_sql(tuple(where), tuple(given))
    with _executed(sql, model, values, given) as cursor:
        return bool(cursor.rowcount)


def exists(model: type[Model], where: Row) -> bool:
    given = _without_nulls(where)
    sql = f'SELECT 1 FROM "{model._meta.db_table}"{_where_sql(tuple(where), tuple(given))}'
    with _executed(sql, model, given) as cursor:
        return cursor.fetchone() is not None


@contextmanager
def _executed(sql: str, model: type[Model], *rows: Row) -> Iterator[CursorWrapper]:
    connection, converted = connections[DEFAULT_DB_ALIAS], _converted_fields(model)
    values = [
        converted[name].get_db_prep_save(value, connection) if name in converted else value
        for row in rows
        for name, value in row.items()
    ]
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        yield cursor


def _without_nulls(row: Row) -> Row:
    return {name: value for name, value in row.items() if value is not None}


@cache
def _converted_fields(model: type[Model]) -> dict[str, Field[Any, Any]]:
    return {field.attname: field for field in model._meta.fields if field.get_internal_type() in _CONVERTED}


@cache
def _insert_sql(model: type[Model], names: Names, count: int) -> str:
    row = f"({_listed('%s', names)})"
    return (
        f'INSERT INTO "{model._meta.db_table}" ({_listed(_QUOTED, names)}) VALUES {", ".join([row] * count)}'
    )


@cache
def _upsert_sql(model: type[Model], names: Names, count: int, unique: Names) -> str:
    updates = _listed('"{0}" = EXCLUDED."{0}"', tuple(name for name in names if name not in unique))
    return (
        f"{_insert_sql(model, names, count)} ON CONFLICT ({_listed(_QUOTED, unique)}) "
        f'DO UPDATE SET {updates} RETURNING "{unique[-1]}", "id"'
    )


@cache
def _update_sql(model: type[Model], names: Names) -> str:
    return f'UPDATE "{model._meta.db_table}" SET {_listed(_EQUALS, names)}'


@cache
def _where_sql(names: Names, not_null: Names) -> str:
    return " WHERE " + " AND ".join(
        _EQUALS.format(name) if name in not_null else f'"{name}" IS NULL' for name in names
    )


def _listed(pattern: str, names: Names) -> str:
    return ", ".join(map(pattern.format, names))
