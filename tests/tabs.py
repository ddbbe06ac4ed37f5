"""A browser's tab with no browser: it loads a served page, and speaks the widgets' protocol to its kernel."""

import asyncio
import json
import re
import secrets
from http.cookies import SimpleCookie

from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

from tests.servers import PATIENCE


class Tab:
    """It keeps its cookies from one page to the next. It fetches no scripts and draws nothing."""

    def __init__(self, server):
        self.server, self.cookies = server, SimpleCookie()
        self.screen, self.html, self.is_connected = None, "", False
        self.answered = []  # the kind of each request that the kernel has replied to
        self._changed = asyncio.Event()

    @property
    def headers(self):
        cookies = "; ".join(f"{name}={cookie.coded_value}" for name, cookie in self.cookies.items())
        xsrf = {"X-XSRFToken": self.cookies["_xsrf"].value} if "_xsrf" in self.cookies else {}
        return {"Cookie": cookies} | xsrf

    async def open(self, path):
        self.html, self._session = "", secrets.token_hex(8)
        page = await self._fetch(path)
        for cookie in page.headers.get_list("Set-Cookie"):
            self.cookies.load(cookie)
        self.kernel = re.search(r'"kernelId": "([^"]+)"', page.body.decode())[1]
        channels = f"ws{self.server.url[4:]}api/kernels/{self.kernel}/channels?session_id={self._session}"
        request = HTTPRequest(channels, headers=self.headers, request_timeout=PATIENCE)
        self._socket = await websocket_connect(request, on_message_callback=self._receive)
        control = {"comm_id": secrets.token_hex(16)}
        self.send("comm_open", control | {"target_name": "jupyter.widget.control", "data": {}})
        self.send("comm_msg", control | {"data": {"method": "request_states"}})
        await self.until(lambda: self.html)

    async def leave(self):
        await self._fetch(f"voila/api/shutdown/{self.kernel}", method="POST", body="")
        self._socket.close()

    def click(self, act, **click):
        data = {"method": "custom", "content": {"act": act, **click}}
        self.send("comm_msg", {"comm_id": self.screen, "data": data})

    def send(self, kind, content):
        header = {"msg_id": secrets.token_hex(8), "msg_type": kind, "session": self._session}
        message = {"header": header | {"version": "5.3"}, "parent_header": {}, "channel": "shell"}
        message |= {"metadata": {"version": "1.0.0"}, "content": content}
        self._socket.write_message(json.dumps(message))

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                self._changed.clear()
                await self._changed.wait()

    def show(self, html):
        self.html = html

    def _fetch(self, path, **options):
        address = self.server.url + path
        return AsyncHTTPClient().fetch(address, headers=self.headers, request_timeout=PATIENCE, **options)

    def _receive(self, text):
        self._changed.set()
        self.is_connected = text is not None
        if not isinstance(text, str):
            return
        message = json.loads(text)
        if message["channel"] == "shell":
            self.answered.append(message["parent_header"]["msg_type"])
        data = message["content"].get("data", {})
        states = {name: model["state"] for name, model in data.get("states", {}).items()}
        for screen, state in (states or {message["content"].get("comm_id"): data.get("state", {})}).items():
            if state.get("html"):
                self.screen = screen
                self.show(state["html"])
