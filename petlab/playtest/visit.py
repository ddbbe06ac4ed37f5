"""What a page's kernel knows of its visit: who came, what they asked for, and how to link onward.

`petlab serve` puts all this in the kernel's environment. Anywhere else (JupyterLab, Binder, a
script) the visitor can run code anyway, and so counts as the host.
"""

import os
import posixpath
from pathlib import Path
from urllib.parse import parse_qsl, quote, urlencode

from platformdirs import user_data_path

from petlab.playtest.shipped import HOME, LESSONS, file_of


def query() -> dict[str, str]:
    """The parameters in the page's address, without the access token."""
    return {name: value for name, value in parse_qsl(os.environ.get("QUERY_STRING", "")) if name != "token"}


def is_served() -> bool:
    """Whether `petlab serve` started this kernel."""
    return "PETLAB_PAGE" in os.environ


def is_host() -> bool:
    return not is_served() or os.environ.get("PETLAB_ROLE") == "host"


def can_open(page: str) -> bool:
    """Whether to offer this visitor a link to a page. The server still checks for itself."""
    return is_host() or page in os.environ.get("PETLAB_GUEST_PAGES", "").splitlines()


def public_url() -> str | None:
    """The server's address as other people reach it, ending in a slash. None unless served."""
    return os.environ.get("PETLAB_URL")


def data_folder() -> Path:
    """Where the host's keys and tables are kept. It may not exist yet."""
    return Path(os.environ.get("PETLAB_DATA") or user_data_path("petlab", appauthor=False))


def link(page: str, /, **params: object) -> str:
    """A relative link from this page to another, such as "home", "play" or "lessons/NAME".

    Parameters that are None are left out.
    """
    if is_served():
        upward = "../" * os.environ["PETLAB_PAGE"].count("/")
        return (upward + _short(page) or "./") + _query_string(params)
    # Voila inside JupyterLab addresses a page by its notebook's path.
    in_lesson = posixpath.dirname(os.environ.get("SCRIPT_NAME", "")).endswith("/lessons")
    here = posixpath.dirname(file_of(LESSONS if in_lesson else HOME))
    return quote(posixpath.relpath(f"/{file_of(page)}", f"/{here}")) + _query_string(params)


def share_link(page: str, /, **params: object) -> str:
    """A whole address to send to a tester. It carries the testers' token, never the host's key."""
    base = public_url()
    if base is None:
        return link(page, **params)
    return base + _short(page) + _query_string({**params, "token": os.environ.get("PETLAB_TOKEN") or None})


def _short(page: str) -> str:
    return "" if page == HOME else quote(page)


def _query_string(params: dict[str, object]) -> str:
    given = {name: value for name, value in params.items() if value is not None}
    return f"?{urlencode(given)}" if given else ""
