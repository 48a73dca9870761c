"""Makes one SQLite statement of several. After each, a writer must win the interpreter back from the loop."""

import sqlite3

from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError

from stateroom.store.database import Row, in_one_statement
from stateroom.store.schema import steps

FUNNEL_ROWS = 500
_VALUES = [f"value{number}" for number in range(len(steps.c))]  # no row is wider
_POUR = f"INSERT INTO funnel VALUES (?{',?' * len(_VALUES)})"
_NULLS = (None,) * len(_VALUES)


class Funnel:
    """A view that only one connection has. Each row put into it triggers the statement of its kind."""

    def __init__(self, engine: Engine) -> None:
        self.connection = engine.connect().execution_options(isolation_level="AUTOCOMMIT")
        self.connection.detach()
        columns = ", ".join(f"0 AS {name}" for name in ("kind", *_VALUES))
        self.connection.exec_driver_sql(f"CREATE TEMP VIEW funnel AS SELECT {columns}")
        self._cursor = self.connection.connection.cursor()
        self._kinds: dict[str, int] = {}

    def pour(self, statements: dict[str, list[Row]]) -> None:
        rows = []
        for sql, some in statements.items():
            kind = self._kinds.get(sql) or self._learn(sql)
            rows += [(kind, *row, *_NULLS[len(row) :]) for row in some]
        try:
            self._cursor.execute(*in_one_statement(_POUR, rows))
        except sqlite3.Error as error:
            raise DBAPIError.instance(None, None, error, sqlite3.Error) from None

    def _learn(self, sql: str) -> int:
        kind, body = len(self._kinds) + 1, sql.replace("?", "new.{}").format(*_VALUES)
        self.connection.exec_driver_sql(
            f"CREATE TEMP TRIGGER kind{kind} INSTEAD OF INSERT ON funnel "
            f"WHEN new.kind = {kind} BEGIN {body}; END"
        )
        self._kinds[sql] = kind
        return kind
