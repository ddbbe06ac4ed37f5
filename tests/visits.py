"""Plain pages opened as `petlab serve` would open them, and reloaded by their address."""

import errno
import os
from urllib.parse import parse_qsl, urlsplit

from petlab.pages.window import Click, Window
from petlab.playtest.visit import Visit


def open_page(kind, address="", guest=None, **window):
    query = dict(parse_qsl(urlsplit(address).query))
    name = getattr(kind, "page_name", "home")
    pages = ("home", "play", "workshop", "balance")
    visit = Visit(query, name, is_host=guest is None, guest_pages=pages, browser=guest or "")
    return kind(Window(visit, **window))


def reload(page, **more):
    return open_page(type(page), page.window.address, **more)


def click(page, act, value="", file=b"", **fields):
    page.handle(Click(act=act, value=value, file=file, fields=fields))
    return page.html


def fill_disk(monkeypatch):
    def refuse(descriptor):
        os.ftruncate(descriptor, 0)
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", refuse)
