"""The scripts and styles of a page: public files of Voila, its extensions and plotly, and no others."""

import gzip
import mimetypes
from functools import lru_cache
from importlib.resources import files
from pathlib import Path

from tornado.web import HTTPError, RequestHandler

# Named here because the Windows registry may call a script plain text.
COMPRESSIBLE = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
FONTS = {".woff", ".woff2", ".ttf", ".eot"}


def plotly_script() -> Path:
    return Path(str(files("plotly") / "package_data" / "plotly.min.js"))


@lru_cache(maxsize=512)
def compressed(path: Path) -> bytes:
    """Compress a file once, however many visitors arrive."""
    return gzip.compress(path.read_bytes(), compresslevel=5)


class Assets(RequestHandler):
    """Files under the first of `folders` that has them. Their address changes with their version."""

    def initialize(self, folders: list[str]) -> None:
        self.folders = folders

    def get(self, name: str) -> None:
        found = next((path for folder in self.folders if (path := Path(folder, name)).is_file()), None)
        if found is None or found.suffix not in {*COMPRESSIBLE, *FONTS, ".png"}:
            raise HTTPError(404)
        kind = COMPRESSIBLE.get(found.suffix) or mimetypes.guess_type(name)[0] or "application/octet-stream"
        self.set_header("Content-Type", f"{kind}; charset=utf-8" if found.suffix in COMPRESSIBLE else kind)
        self.set_header("Cache-Control", "public, max-age=31536000, immutable")
        if found.suffix in COMPRESSIBLE and "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(compressed(found))
        else:
            self.write(found.read_bytes())
