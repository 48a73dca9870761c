"""A class, opened and directed through its pages."""

import re
import sqlite3
from contextlib import closing

from tests.server_side.clients import ApiTable, link_in
from tests.server_side.headers import KINGDOM


def read_list(host, pasted="", file=None, game=KINGDOM):
    return host.forms(f"/games/{game}/class")[-1](file, pasted=pasted)


class Class:
    """Opened from the preview of a pasted list, or of a file. `tables` have their moderators' tokens."""

    def __init__(self, host, api, pasted="", file=None, game=KINGDOM, **fields):
        preview = read_list(host, pasted, file, game) if pasted or file else f"/games/{game}/class"
        by_hand = {"settings.automatic": "false", "settings.fill_with_bots": "false"}
        self.host, opened = host, host.form(preview)(**by_hand | fields)
        self.page, self.door = opened.raise_for_status().url.path, opened.url.path.removesuffix("/class")
        codes = re.findall(r'id="table-(\w+)"', opened.text)
        with closing(sqlite3.connect(host.server.db)) as database:
            ids = dict(database.execute("SELECT code, id FROM tables"))
        self.tables = [ApiTable(api, ids[code], code, {"moderator": self._token(code)}) for code in codes]

    def _token(self, code):
        return link_in(self.host.submit(f"/t/{code}/link", member="moderator")).partition("key=")[2]

    def direct(self, do, status=200, **fields):
        reply = self.host.submit(self.page, do=do, **fields)
        assert reply.status_code == status, reply.text
        return reply

    def press(self, do, **typed):
        return self.host.form(self.page, do=do)(**typed).raise_for_status()

    def seated(self):
        """For each table, the names of those who have a place in each seat."""
        abouts = [table.get("moderator", "") for table in self.tables]
        return [
            {seat: [about["names"]["members"][who] for who in team] for seat, team in about["seats"].items()}
            for about in abouts
        ]

    def place(self, name, nth=0):
        """As the door and the class's page name it."""
        return [
            f"{table.code}:{member}"
            for table in self.tables
            for member, known in table.get("moderator", "")["names"]["members"].items()
            if known == name
        ][nth]

    def measures(self, name):
        return [table.measure(name) for table in self.tables]

    def card(self, number):
        return self.host.parts(self.page)[f"table-{self.tables[number].code}"]


def is_seated(reply):
    return 'id="me"' in reply.text
