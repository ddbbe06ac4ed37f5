"""What a page knows of its visit: who came, what they asked for, and how to link onward.

`petlab serve` puts all this in the kernel's environment. Anywhere else (JupyterLab, Binder, a
script) the visitor can run code anyway, and so counts as the host.

A page is given its `Visit`. The functions below are for a dashboard's own cells.
"""

import hashlib
import os
import posixpath
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qsl, quote, urlencode

from platformdirs import user_data_path

from petlab.playtest.shipped import HOME, LESSONS, file_of


@dataclass(frozen=True)
class Visit:
    """One opening of one page.

    >>> Visit(page="lessons/dice").link("play", game="petz", deck=None)
    '../play?game=petz'
    """

    query: Mapping[str, str] = field(default_factory=dict)  # the address's parameters, without the token
    page: str | None = None  # its name, if `petlab serve` or a published site shows it
    is_host: bool = True
    guest_pages: tuple[str, ...] = ()
    public_url: str | None = None  # the server's address as other people reach it, ending in a slash
    token: str | None = None  # the testers'
    voila_path: str | None = None  # the notebook's path, if JupyterLab's Voila shows it
    browser: str = ""  # tells one guest from another
    site_pages: tuple[str, ...] | None = None  # all that there are, on a site that `petlab publish` wrote

    @property
    def is_published(self) -> bool:
        """Whether the page runs in the visitor's browser, where nobody else can join or see their work."""
        return self.site_pages is not None

    @property
    def is_served(self) -> bool:
        return self.page is not None

    @property
    def hides_code(self) -> bool:
        """Whether the visitor sees a page alone, and no notebook."""
        return self.is_served or self.voila_path is not None

    @property
    def owner(self) -> str:
        """Whose work this visitor sees: the host's, or that of one guest's browser."""
        return "host" if self.is_host else f"guest-{hashlib.sha256(self.browser.encode()).hexdigest()[:24]}"

    def can_open(self, page: str) -> bool:
        """Whether to offer this visitor a link to a page. The server still checks for itself."""
        if self.site_pages is not None:
            return page in self.site_pages
        return self.is_host or page in self.guest_pages

    def link(self, page: str, /, **params: object) -> str:
        """A relative link to a page, such as "home" or "lessons/NAME". None leaves a parameter out."""
        if self.page is not None:
            name = site_file(page) if self.is_published else _short(page)
            return ("../" * self.page.count("/") + name or "./") + query_string(params)
        # Voila inside JupyterLab addresses a page by its notebook's path.
        in_lesson = posixpath.dirname(self.voila_path or "").endswith("/lessons")
        here = posixpath.dirname(file_of(LESSONS if in_lesson else HOME))
        return quote(posixpath.relpath(f"/{file_of(page)}", f"/{here}")) + query_string(params)

    def share_link(self, page: str, /, **params: object) -> str:
        """A whole address to send to a tester. It carries the testers' token, never the host's key."""
        if self.public_url is None:
            return self.link(page, **params)
        return self.public_url + _short(page) + query_string({**params, "token": self.token})


def current() -> Visit:
    """The visit that this kernel was started for."""
    given = os.environ
    under_voila = "SCRIPT_NAME" in given or given.get("SERVER_SOFTWARE", "").startswith("voila")
    return Visit(
        query={name: value for name, value in parse_qsl(given.get("QUERY_STRING", "")) if name != "token"},
        page=given.get("PETLAB_PAGE"),
        is_host="PETLAB_PAGE" not in given or given.get("PETLAB_ROLE") == "host",
        guest_pages=tuple(given.get("PETLAB_GUEST_PAGES", "").splitlines()),
        public_url=given.get("PETLAB_URL"),
        token=given.get("PETLAB_TOKEN") or None,
        voila_path=given.get("SCRIPT_NAME", "") if under_voila else None,
        browser=given.get("PETLAB_BROWSER_ID", ""),
    )


def data_folder() -> Path:
    """Where the host's keys and tables are kept. It may not exist yet."""
    return Path(os.environ.get("PETLAB_DATA") or user_data_path("petlab", appauthor=False))


def query() -> dict[str, str]:
    return dict(current().query)


def is_served() -> bool:
    return current().is_served


def is_host() -> bool:
    return current().is_host


def can_open(page: str) -> bool:
    return current().can_open(page)


def public_url() -> str | None:
    return current().public_url


def link(page: str, /, **params: object) -> str:
    return current().link(page, **params)


def share_link(page: str, /, **params: object) -> str:
    return current().share_link(page, **params)


def site_file(page: str) -> str:
    """A page's file on a published site."""
    return f"{quote('index' if page == HOME else page)}.html"


def _short(page: str) -> str:
    return "" if page == HOME else quote(page)


def query_string(params: dict[str, object]) -> str:
    given = {name: value for name, value in params.items() if value is not None}
    return f"?{urlencode(given)}" if given else ""
