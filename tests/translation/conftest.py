"""A made-up language with no Latin letters, and a host who reads the site in it."""

import asyncio
import re
import string
from contextlib import closing
from html.parser import HTMLParser

import pytest
from babel.messages import Catalog
from babel.messages.pofile import write_po
from litestar.testing import TestClient

import translate
from run import ROOT
from stateroom.engine import languages
from stateroom.store import Store
from stateroom.web.app import create_app
from stateroom.web.site import Site

URL = "http://127.0.0.1:8000"
CYRILLIC = str.maketrans(string.ascii_letters, "".join(map(chr, range(0x410, 0x410 + 52))))
PLACEHOLDER = re.compile(r"(\{\w*(?:![rs])?\}|%\(\w+\)[sd]|<[^>]+>|&\w+;)")
READ_ALOUD = ("alt", "title", "placeholder", "aria-label", "data-unsent")


def pseudo(text):
    pieces = PLACEHOLDER.split(text)
    return "".join(piece if at % 2 else piece.translate(CYRILLIC) for at, piece in enumerate(pieces))


@pytest.fixture(scope="session")
def messages():
    return translate.texts_in(ROOT / "src")


@pytest.fixture(scope="session")
def made_up_locales(messages, tmp_path_factory):
    made_up, folder = Catalog("el", fuzzy=False), tmp_path_factory.mktemp("locale")
    for message in filter(lambda message: message.id, [*messages, *translate.texts_in(ROOT / "examples")]):
        made_up.add(
            message.id, tuple(map(pseudo, message.id)) if message.pluralizable else pseudo(message.id)
        )
    (folder / "el/LC_MESSAGES").mkdir(parents=True)
    with (folder / "el/LC_MESSAGES/messages.po").open("wb") as file:
        write_po(file, made_up, width=0)
    return folder


class Reader(HTMLParser):
    """Uses the site as the host, and notes each line of text that has a Latin word."""

    def __init__(self, client):
        super().__init__()
        self.client, self.missed, self.code = client, set(), "Stateroom"

    def handle_data(self, text):
        own = rf"“(skip|minutes)”|Stateroom|English|UTC|\[/?\w+\]|{self.code}|http://\S+|\b[0-9a-f]{{64}}\b"
        if re.search(r"[A-Za-z]{2}", re.sub(own, "", text)):
            self.missed.add(text.strip())

    def handle_starttag(self, _tag, attributes):
        for name, value in attributes:
            if name in READ_ALOUD and value:
                self.handle_data(value)

    def get(self, path, status=200):
        return self.read(self.client.get(path), status)

    def send(self, path, form):
        csrf = next(cookie.value for cookie in self.client.cookies.jar if cookie.name.endswith("csrf"))
        return self.client.post(path, data=form | {"_csrf_token": csrf})

    def post(self, path, status=None, **form):
        return self.read(self.send(path, form), status)

    def open(self, game, **form):
        opened = self.send(f"{game}/new", form)
        self.code = opened.url.path.split("/")[2]
        self.read(opened, 200)

    def read(self, reply, status):
        assert reply.status_code in ([status] if status else [200, 409]), reply.text
        self.feed(reply.text)
        return reply

    def screens(self, *members):
        for screen in ("/projector", "/moderator", *(f"?as={member}" for member in members)):
            self.get(f"/t/{self.code}{screen}")


@pytest.fixture
def reader(made_up_locales, tmp_path, monkeypatch):
    monkeypatch.setattr(languages, "LOCALES", made_up_locales)
    languages.languages.cache_clear()
    with closing(Store(f"sqlite:///{tmp_path}/stateroom.db")) as store:
        site = asyncio.run(Site.open(store, lambda: [URL, "http://127.0.0.2:8000"], "key"))
        with TestClient(create_app(site), base_url=URL) as client:
            client.headers["Accept-Language"] = "el"
            client.get("/host?key=key")
            reader = Reader(client)
            yield reader
    languages.languages.cache_clear()
