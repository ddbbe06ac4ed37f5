"""What the host asked of the server, checked before anything starts."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from petlab.engine.errors import PetlabError, shorten
from petlab.playtest import shipped, visit

if TYPE_CHECKING:
    from nbformat import NotebookNode

DEFAULT_PORTS = {"http": 80, "https": 443}


@dataclass
class Settings:
    port: int
    max_kernels: int
    network: bool = False
    lessons: bool = False
    base_url: str = ""
    public_url: str = ""
    games: tuple[Path, ...] = ()
    data: Path = field(default_factory=visit.data_folder)
    pages: Path = field(default_factory=shipped.root)
    # Seconds that a kernel waits for a page whose connection dropped.
    grace: float = 90
    # Every lesson passes through this on its way to a visitor. It gets a fresh copy.
    prepare_lesson: "Callable[[NotebookNode], NotebookNode]" = lambda notebook: notebook
    # The size of the class that kernels are kept warm for, while a lesson or a class link is open.
    preheat: int = 0

    def __post_init__(self) -> None:
        # Kernels run in another folder, so every path must be absolute.
        self.data = self.data.expanduser().resolve()
        self.pages = self.pages.resolve()
        self.games = tuple(path.expanduser().resolve() for path in self.games)
        if self.data.exists() and not self.data.is_dir():
            raise PetlabError(f"--data needs a folder, but {self.data} is a file.")
        for file in self.games:
            if not file.is_file():
                raise PetlabError(f"--game needs a Python file, but there is none at {file}.")
        self.base_url = self.base_url and _url_path(self.base_url, "--base-url")
        if self.public_url:
            origin, path = _split_public(self.public_url)
            if path != "/" and self.base_url not in ("", path):
                raise PetlabError(f"--public-url ends in {path}, but --base-url is {self.base_url}.")
            self.base_url = self.base_url or path
            self.public_url = origin + self.base_url
        self.base_url = self.base_url or "/"

    @property
    def guarded(self) -> bool:
        """Whether people on other machines can come, so that everyone needs a key."""
        return self.network or bool(self.public_url)

    @property
    def public_origin(self) -> str:
        return self.public_url.removesuffix(self.base_url)


def _url_path(text: str, flag: str) -> str:
    parts = [part for part in text.split("/") if part]
    if not all(re.fullmatch(r"[\w~-][\w.~-]*", part, re.ASCII) for part in parts):
        raise PetlabError(f"{flag} needs a plain path such as /petlab/, not {shorten(text)}.")
    return "/" + "".join(f"{part}/" for part in parts)


def _split_public(url: str) -> tuple[str, str]:
    """The origin, spelled as a browser spells it, and the path."""
    fault = PetlabError(f"--public-url needs an address such as https://example.org/, not {shorten(url)}.")
    try:
        parts = urlsplit(url.strip())
        port, host = parts.port, (parts.hostname or "").encode("idna").decode("ascii")
    except ValueError:
        raise fault from None
    if parts.scheme not in DEFAULT_PORTS or not host or parts.query or parts.fragment or parts.username:
        raise fault
    origin = f"{parts.scheme}://{f'[{host}]' if ':' in host else host}"
    if port not in (None, DEFAULT_PORTS[parts.scheme]):
        origin += f":{port}"
    return origin, _url_path(parts.path, "--public-url")
