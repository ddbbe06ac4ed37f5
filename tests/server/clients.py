"""A visitor who makes plain HTTP requests."""

import json
import re
from contextlib import closing, suppress
from html import unescape
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlsplit

from tests.servers import PATIENCE

WEBSOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


class Client:
    """One visitor's cookies. It follows no redirects and sends paths as they are written."""

    def __init__(self, server):
        self.server, self.cookies = server, SimpleCookie()

    @property
    def headers(self):
        return {"Cookie": "; ".join(f"{name}={cookie.coded_value}" for name, cookie in self.cookies.items())}

    def ask(self, path, method="GET", headers=None):
        with closing(HTTPConnection("127.0.0.1", self.server.port, timeout=PATIENCE)) as connection:
            address = urlsplit(self.server.url).path + path
            connection.request(method, address, headers=self.headers | (headers or {}))
            reply = connection.getresponse()
            reply.body = reply.read()
        reply.text = reply.body.decode(errors="replace")
        for cookie in reply.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return reply

    def keep_asking(self, path):
        """Yield each status on one connection, which a browser keeps open too, until the server ends it."""
        connection = HTTPConnection("127.0.0.1", self.server.port, timeout=PATIENCE)
        with closing(connection), suppress(ConnectionError):
            while True:
                connection.request("GET", urlsplit(self.server.url).path + path, headers=self.headers)
                (reply := connection.getresponse()).read()
                yield reply.status

    def open(self, path):
        page = self.ask(path)
        assert page.status == 200
        page.config = json.loads(re.search(r'type="application/json">(.*?)</script>', page.text)[1])
        page.kernel = page.config["kernelId"]
        if printed := re.search(r'<pre class="petlab-printed">(.*?)</pre>', page.text, re.DOTALL):
            page.report = json.loads(unescape(printed[1]))
        return page

    def close(self, kernel):
        headers = {"X-XSRFToken": self.cookies["_xsrf"].value}
        return self.ask(f"voila/api/shutdown/{kernel}", "POST", headers).status
