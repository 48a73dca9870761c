"""The whole application without a process or a port, so that a test can choose addresses and see waits."""

import re

import httpx

from stateroom.web.app import create_app


class Caller(httpx.BaseTransport):
    def __init__(self, venue, app, address):
        self.run, self.transport = venue.run, httpx.ASGITransport(app, client=(address, 1))

    def handle_request(self, request):
        async def answer():
            reply = await self.transport.handle_async_request(request)
            body = b"".join([piece async for piece in reply.stream])
            return httpx.Response(reply.status_code, headers=reply.headers, stream=httpx.ByteStream(body))

        request.read()
        return self.run(answer())


class Local:
    def __init__(self, venue):
        self.venue, self.app = venue, create_app(venue.site)

    def client(self, address="192.0.2.1"):
        transport, plain = Caller(self.venue, self.app, address), {"Accept-Encoding": "identity"}
        client = httpx.Client(
            transport=transport, base_url=self.venue.site.url, headers=plain, trust_env=False
        )
        client.headers["X-CSRFToken"] = re.search(r'data-csrf="(\w+)"', client.get("/").text)[1]
        return client

    def host(self, address="192.0.2.1"):
        client = self.client(address)
        assert client.get("/host", params={"key": self.venue.site.host_key}).is_redirect
        return client
