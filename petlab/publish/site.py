"""Puts a site together."""

import gzip
import json
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote, unquote
from zipfile import ZIP_STORED

from markupsafe import Markup

from petlab.display.templating import PACKAGE, render
from petlab.engine.words import listed
from petlab.pages.script import screen_script
from petlab.playtest.visit import site_file
from petlab.publish import fetching, parcels, rehearsal, tours
from petlab.publish.browser import contents
from petlab.publish.choosing import Choice, code_alone
from petlab.publish.fetching import Say
from petlab.publish.folder import files_made_in, write_site
from petlab.publish.parcels import Files, digest, unzipped, zipped
from petlab.publish.rehearsal import STDLIB

STATIC = Path(__file__).with_name("static")
# Fetched only when a page needs them. Other packages follow in the background, for use offline.
HEAVY = ("numpy", "plotly", "narwhals", "packaging")


def publish(
    folder: Path,
    game_files: Sequence[Path] = (),
    decks: Sequence[str] = (),
    only: str | None = None,
    tour_files: Sequence[Path] | None = None,
    say: Say = lambda words: None,
    options: Mapping[str, Any] | None = None,
) -> int:
    """Write a site, and return its size in bytes.

    `tour_files` are the tours to run: all, if not given. `options` are those of the `only` game.
    """
    files_made_in(folder)
    choice = Choice(game_files, decks, only, say, options)
    fetching.program("node")
    site = Site(choice, say)
    if tour_files is None:
        tour_files = tours.shipped_tours() if only is None else []
    site.add_tours(tour_files)
    site.add_python()
    site.add_pages()
    write_site(folder, site.files)
    return sum(map(len, site.files.values()))


class Site:
    """A site's files, by their paths. Each but the pages has its digest in its name, so none goes stale."""

    def __init__(self, choice: Choice, say: Say) -> None:
        self._choice, self._contents, self._say = choice, choice.contents, say
        self._pyodide = fetching.runtime(say)
        self._packages = rehearsal.compiled(self._pyodide, fetching.wheels(self._pyodide, say), say)
        self.files: Files = {".nojekyll": b"", "service-worker.js": _static("service-worker.js")}
        self._on_demand: list[str] = []
        self._first: list[str] = []  # the files without which Python does not start
        self._home: Mapping[str, str] = {}
        self._worker = ""
        self._style = self._add("site.css", _static("site.css"))
        plotly = unzipped(self._packages["plotly"])["plotly/package_data/plotly.min.js"]
        self._plotly = self._add("plotly.js", plotly, on_demand=True)

    def add_tours(self, paths: Sequence[Path]) -> None:
        if not paths:
            return
        script = self._add("tour.js", screen_script().encode() + _static("tour.js"))
        for path in paths:
            tour = contents.Tour(page=f"tours/{path.stem}", title=tours.title_of(path))
            shown = tours.shown(path, [path.stem for path in paths], self._say)
            self._add_page(tour.page, tour.title, "tour", script=script, **shown)
            self._on_demand.append(site_file(tour.page))
            self._contents.tours.append(tour)

    def add_python(self) -> None:
        self._say("Trying the pages in Pyodide…")
        own = parcels.of_petlab(self._choice.left_out) | self._choice.notebook_files()
        own[contents.FILE] = self._contents.model_dump_json().encode()
        later = self._packages | parcels.of_all_pictures()
        own |= parcels.pictures_in(own.values())
        given = later | {"petlab": zipped(own, ZIP_STORED)}
        tried = rehearsal.rehearse(self._pyodide, given, self._choice.game_folders)
        self._home = tried.home
        games = self._game_files(tried.files)
        own = parcels.without_spare_sources(own | tried.files | games | parcels.pictures_in(games.values()))

        stdlib = unzipped(later.pop(STDLIB))
        used = {name: stdlib.pop(name) for name in list(stdlib) if parcels.module_of(name) in tried.modules}
        later[STDLIB] = zipped(stdlib)
        parcel_of = rehearsal.parcel_of_each_module(later)
        needed = dict.fromkeys(parcel_of[module] for module in tried.modules if module in parcel_of)
        first = {"petlab": own} | {name: unzipped(later.pop(name)) for name in needed}
        setting = {
            "runtime": {
                "loader": self._add("pyodide.js", (self._pyodide / "pyodide.mjs").read_bytes()),
                "module": self._add_first("pyodide-module", (self._pyodide / "pyodide.asm.mjs").read_bytes()),
                "wasm": self._add_first("pyodide-wasm", (self._pyodide / "pyodide.asm.wasm").read_bytes()),
                "stdlib": self._add_first("python", zipped(used, ZIP_STORED)),
                "lock": {"info": fetching.about(self._pyodide), "packages": {}},
            },
            "first": [self._add_first(name, zipped(files, ZIP_STORED)) for name, files in first.items()],
            "later": {
                name: self._add(f"{name}.zip", parcel, name in HEAVY or name.startswith("pictures-"))
                for name, parcel in later.items()
            },
            "modules": {module: name for module, name in parcel_of.items() if name in later},
            "bytes": sum(len(self.files[name]) for name in self._first),
        }
        self._worker = self._add("worker.js", _with(setting, _static("storage.js") + _static("worker.js")))

    def add_pages(self) -> None:
        pages = {site_file(page): [page, title] for page, title in self._contents.pages.items()}
        if self._contents.only:
            pages[site_file("home")][1] = self._choice.games[0].title
        sizes = {name: len(file) for name, file in self.files.items() if name.startswith(("assets", "tours"))}
        setting = {"worker": self._worker, "pages": pages, "sizes": sizes, "onDemand": self._on_demand}
        code = screen_script().encode() + _static("offline.js") + _static("site.js")
        script = self._add("site.js", _with(setting, code))
        for page, title in pages.values():
            drawn = {name: Markup(self._home[name]) for name in ("html", "css", "art")}
            self._add_page(page, title, "page", script=script, home=drawn if page == "home" else None)

    def _game_files(self, files: Files) -> Files:
        own = {name: file for name, file in files.items() if name.startswith("games/")}
        if own:
            names = listed(name.split("/", 2)[2] for name in sorted(own))
            self._say(f"These files of yours are on the site, for anyone to read: {names}.")
        return {name: code_alone(file) if name.endswith(".ipynb") else file for name, file in own.items()}

    def _add(self, name: str, content: bytes, on_demand: bool = False) -> str:
        file = PurePosixPath(name)
        path = f"assets/{file.stem}-{digest(content)}{file.suffix}"
        self.files[path] = content
        self._on_demand += [path] * on_demand
        return path

    def _add_first(self, name: str, content: bytes) -> str:
        """A plain file server compresses nothing. The name does not end in .gz, which some would unpack."""
        self._first.append(self._add(f"{name}.bin", gzip.compress(content, compresslevel=7, mtime=0)))
        return self._first[-1]

    def _add_page(self, page: str, title: str, template: str, **context: Any) -> None:
        icon = quote((PACKAGE / "server" / "templates" / "favicon.svg").read_bytes())
        shared = {"root": "../" * page.count("/"), "style": self._style, "plotly": self._plotly, "icon": icon}
        html = render(f"publish/static/{template}.html.j2", title=title, **shared, **context)
        self.files[unquote(site_file(page))] = html.encode()


def _static(name: str) -> bytes:
    return (STATIC / name).read_bytes()


def _with(setting: Mapping[str, Any], script: bytes) -> bytes:
    return f"const SITE = {json.dumps(setting)};\n".encode() + script
