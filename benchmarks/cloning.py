"""Multiplies a database's campaigns, row for row. It reads the catalogue, so it fits any release's schema."""

from typing import Any

import psycopg
from psycopg.sql import SQL, Composable, Identifier

from benchmarks import databases

CAMPAIGNS, USERS = "games_campaign", "accounts_user"
NAMES = {(USERS, "username"), ("games_member", "name")}
# Each column, whether it is part of the primary key, and the table whose numbered rows it names, if any.
COLUMNS = """
SELECT c.relname, a.attname, a.attnum = ANY(key.conkey), CASE
    WHEN a.attidentity <> '' THEN c.relname
    WHEN a.attname = 'campaign_id' THEN 'games_campaign'
    WHEN a.attname = 'user_id' THEN 'accounts_user'
    ELSE (SELECT min(confrelid::regclass::text) FROM pg_constraint
          WHERE conrelid = c.oid AND contype = 'f' AND conkey = ARRAY[a.attnum]) END
FROM pg_class c
JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped AND a.attgenerated = ''
JOIN pg_constraint key ON key.conrelid = c.oid AND key.contype = 'p'
WHERE c.relnamespace = 'public'::regnamespace AND c.relkind = 'r'
"""


def multiply(database: str, times: int, *, with_accounts: bool = True) -> None:
    """Leaves `times` of each campaign. Each copy has accounts of its own, or else has the original's."""
    with databases.connect(database) as server, server.transaction():
        columns = server.execute(COLUMNS).fetchall()
        owned = {CAMPAIGNS, USERS} if with_accounts else {CAMPAIGNS}
        while more := {table for table, _, _, names in columns if names in owned} - owned:
            owned |= more
        # A table that is keyed by its rows' content is shared by the copies.
        copied = {table for table, _, is_key, names in columns if is_key and names in owned}
        highest = {
            table: _highest(server, table, column)
            for table, column, _, names in columns
            if names == table and table in copied
        }
        for table in copied:
            own = {column: names for each, column, _, names in columns if each == table}
            values: list[Composable] = []
            for column, names in own.items():
                if names in highest:
                    values.append(SQL("{} + copy * {}").format(Identifier(column), highest[names]))
                elif with_accounts and (table, column) in NAMES:
                    values.append(SQL("{} || '-' || copy").format(Identifier(column)))
                else:
                    values.append(Identifier(column))
            server.execute(
                SQL(
                    "INSERT INTO {0} ({1}) SELECT {2} FROM generate_series(1, {3}) copy, {0} ORDER BY copy"
                ).format(
                    Identifier(table), SQL(", ").join(map(Identifier, own)), SQL(", ").join(values), times - 1
                )
            )
        for table, top in highest.items():
            server.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, top * times + 1])


def _highest(server: psycopg.Connection[Any], table: str, column: str) -> int:
    query = SQL("SELECT coalesce(max({}), 0) FROM {}").format(Identifier(column), Identifier(table))
    return int(server.execute(query).fetchall()[0][0])
