"""Each request is answered in its reader's language: the one they chose, or else their browser's."""

import re

from babel import negotiate_locale
from litestar import get
from litestar.connection import ASGIConnection
from litestar.params import FromPath
from litestar.types import ASGIApp, Receive, Scope, Send

from stateroom.engine.languages import ENGLISH, check_language, languages, speaking
from stateroom.web.replies import Reply, WebRequest, go_to
from stateroom.web.site import Connection, Site, site_of


def in_readers_language(app: ASGIApp, site: Site) -> ASGIApp:
    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        reader: Connection = ASGIConnection(scope)
        accepted = reader.headers.get("accept-language", "").replace("-", "_").split(",")
        wanted = [
            site.read_cookie(reader, "language"),
            *(each.partition(";")[0].strip() for each in accepted),
        ]
        with speaking(negotiate_locale(wanted, languages()) or ENGLISH):
            await app(scope, receive, send)

    return answer


@get("/language/{language:str}")
async def choose_language(request: WebRequest, language: FromPath[str]) -> Reply:
    """Leads back to the page that it came from, and never off this site."""
    site, origin = site_of(request), request.headers.get("referer", "")
    back = re.sub(rf"^\w+://[^/]*{re.escape(site.root)}|^.*", "", origin, count=1).lstrip("/\\\t ")
    return go_to(request, back, [site.cookie("language", check_language(language))])
