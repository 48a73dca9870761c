"""A server's two kinds of client: a program with tokens, and a browser without scripts."""

import html
import json
import re
import time
from contextlib import contextmanager

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.server_side.forms import Forms

PATIENCE = 60


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError("It never happened.")
        time.sleep(0.02)
    return result


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def link_in(reply):
    return html.unescape(re.search(r'id="link" value="([^"]*)"', reply.text)[1])


def words(markup):
    """What a reader sees of it."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def timeless(page):
    """Without the server's time, and the countdown for a browser without scripts."""
    return re.sub(r'data-now="[^"]*"|· \d+:\d\d', "", page)


def stored_bytes(server):
    return b"".join(file.read_bytes() for file in server.folder.glob("stateroom.db*"))


def open_socket(server, path, **options):
    return connect(f"ws://127.0.0.1:{server.port}{path}", proxy=None, open_timeout=PATIENCE, **options)


def hear(socket):
    message = json.loads(socket.recv(PATIENCE))
    return (
        message if "/api/" in socket.request.path else patched(vars(socket).setdefault("parts", {}), message)
    )


def patched(parts, message):
    """A page's push with each part whole, as its script makes them. `parts` keeps them for the next."""
    for name, patch in message.items():
        if isinstance(patch, list):
            lines = parts[name].split("\n")
            patch = "\n".join(
                piece if isinstance(piece, str) else "\n".join(lines[slice(*piece)]) for piece in patch
            )
        parts[name] = patch
    return {name: parts[name] for name in message}


def closing_code(socket):
    try:
        while True:
            socket.recv(PATIENCE)
    except ConnectionClosed as closed:
        return closed.rcvd and closed.rcvd.code


class Client(httpx.Client):
    def __init__(self, server, **options):
        super().__init__(base_url=server.url, trust_env=False, verify=False, timeout=PATIENCE, **options)
        self.server = server


class Api(Client):
    def create(self, header):
        return self.post("/api/tables", json=header, headers=bearer(self.server.host_key))

    def table(self, header, start=True):
        reply = self.create(header)
        assert reply.status_code == 201, reply.text
        table = ApiTable(self, **reply.json())
        if start:
            table.do("moderator", "start")
        return table


class ApiTable:
    def __init__(self, api, id, code, tokens):
        self.api, self.id, self.code, self.tokens = api, id, code, tokens
        self.path, self.page = f"/api/tables/{id}", f"/t/{code}"

    def send(self, who, do, key=None, **fields):
        headers = bearer(self.tokens[who]) | ({"Idempotency-Key": key} if key else {})
        return self.api.post(f"{self.path}/actions", json={"do": do, **fields}, headers=headers)

    def do(self, who, do, status=200, **fields):
        reply = self.send(who, do, **fields)
        assert reply.status_code == status, reply.text
        return reply.json()

    def get(self, who, path, **params):
        reply = self.api.get(self.path + path, params=params, headers=bearer(self.tokens[who]))
        return reply.raise_for_status().json()

    def view(self, who="moderator"):
        return self.get(who, "/view")

    def measure(self, name):
        return self.view()["measures"][name]

    def events(self, who="moderator"):
        return self.get(who, "/events", limit=1000)["events"]

    def told(self, kind):
        return [entry for entry in self.events() if entry["event"]["kind"] == kind]

    def ask(self, who, do):
        return next(offer["ask"] for offer in self.view(who)["offers"] if offer["do"] == do)

    def everything(self):
        return self.view(), self.events(), self.get("moderator", "")

    @contextmanager
    def live(self, who):
        with open_socket(self.api.server, f"{self.path}/live") as socket:
            socket.send(json.dumps({"token": self.tokens[who]}))
            yield socket


class Browser(Client):
    def __init__(self, server):
        super().__init__(server, follow_redirects=True)

    def become_host(self):
        self.get("/host", params={"key": self.server.host_key}).raise_for_status()
        return self

    def sit(self, table, who):
        self.get(f"{table.page}/link", params={"key": table.tokens[who]}).raise_for_status()
        return self

    @property
    def csrf(self):
        return re.search(r'data-csrf="(\w+)"', self.get("/").text)[1]

    def submit(self, path, **fields):
        return self.post(path, data={"_csrf_token": self.csrf, **fields})

    def forms(self, page):
        """Those of a path, or of a reply."""
        page = page if isinstance(page, httpx.Response) else self.get(page).raise_for_status()
        return Forms(self, page).found

    def form(self, page, **hidden):
        """The first with these hidden values."""
        return next(form for form in self.forms(page) if hidden.items() <= form.hidden.items())

    def join(self, page, name="", **more):
        """By a name that is typed, or by a `place` that is tapped."""
        return self.form(page)(name=name, **more)

    def sheet(self, path, name, /, **query):
        """As our script asks for it."""
        return self.get(path, params={"sheet": name, **query}, headers={"X-CSRFToken": ""})

    def parts(self, path):
        with self.socket(path) as socket:
            return hear(socket)

    def socket(self, path, origin=None):
        cookies = self.build_request("GET", path).headers.get("cookie", "")
        origin = self.server.url if origin is None else origin or None
        return open_socket(self.server, path, origin=origin, additional_headers={"Cookie": cookies})
