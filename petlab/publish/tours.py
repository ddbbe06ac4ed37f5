"""The tour notebooks, run and laid out to be read. A widget stays as it was when its notebook ended."""

import json
import os
import re
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from typing import Any

import mistune
from markupsafe import Markup

from petlab.course import copies
from petlab.playtest import shipped
from petlab.publish.fetching import PublishError, Say, cached
from petlab.publish.parcels import digest, sources

FIRST = "start-here"
CELL_SECONDS = 1800
WIDGET = "application/vnd.jupyter.widget-view+json"
WIDGET_STATE = "application/vnd.jupyter.widget-state+json"
FIGURE = "application/vnd.plotly.v1+json"

Part = tuple[str, Any]  # a kind that tour.html.j2 can draw, and its content


def shipped_tours() -> list[Path]:
    return sorted(shipped.notebooks().glob("*.ipynb"), key=lambda path: (path.stem != FIRST, path.stem))


def title_of(path: Path) -> str:
    prose = (copies.text_of(cell) for cell in copies.read(path)["cells"] if cell["cell_type"] == "markdown")
    heading = re.search(r"^# (.+)", "\n".join(prose), re.MULTILINE)
    return heading[1] if heading else path.stem


def shown(path: Path, tours: Collection[str], say: Say) -> dict[str, Any]:
    """What the tour's template needs. It is run again only when it or petlab has changed."""
    from pygments.formatters import HtmlFormatter  # type: ignore[import-untyped]

    name = f"tours/{path.stem}-{digest(path.read_bytes(), _code_digest())}.ipynb"
    notebook = json.loads(cached(name, lambda: _executed(path, say)))
    widgets = notebook["metadata"].get("widgets", {}).get(WIDGET_STATE, {}).get("state", {})
    parts = [part for cell in notebook["cells"] for part in _parts_of(cell, widgets, tours)]
    colours = HtmlFormatter(style="xcode").get_style_defs(".highlight")
    return {"parts": parts, "colours": Markup(colours), "notebook": path.name}


@cache
def _code_digest() -> bytes:
    files = [file for name, file in sources().items() if not name.startswith("publish/")]
    return digest(*files).encode()


def _executed(path: Path, say: Say) -> bytes:
    import nbformat
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import AsyncKernelManager
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

    say(f"Running the tour {path.name}…")
    notebook = nbformat.reads(json.dumps(copies.public_copy(copies.read(path))), as_version=4)
    # This Python, whichever kernels are installed; and an empty data folder, so that no tester is published.
    kernel = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        given = os.environ | {"PETLAB_DATA": str(Path(scratch, "data")), "PLOTLY_RENDERER": "plotly_mimetype"}
        try:
            client = NotebookClient(notebook, km=kernel, timeout=CELL_SECONDS, startup_timeout=180)
            # A cell's errors come by the kernel's channels. Its own stream has only warnings about those.
            client.execute(cwd=scratch, env=given, cleanup_kc=True, stderr=DEVNULL)
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            why = f"{error.ename}: {error.evalue}" if isinstance(error, CellExecutionError) else error
            raise PublishError(f"The tour {path.name} failed ({why}). --no-tours leaves them out.") from None
    return json.dumps(notebook).encode()


def _parts_of(cell: copies.Cell, widgets: Mapping[str, Any], tours: Collection[str]) -> Iterator[Part]:
    from nbconvert.filters.highlight import Highlight2HTML

    def relink(link: re.Match[str]) -> str:
        """Of the files beside a notebook, only the other tours are on the site."""
        tour = link[2].removesuffix(".ipynb")
        return f"[{link[1]}]({tour}.html)" if tour in tours else link[1]

    text = copies.text_of(cell)
    if cell["cell_type"] == "markdown":
        yield _prose(re.sub(r"\[([^]]*)\]\((?!http|#)([^)\s]*)\)", relink, text))
    elif cell["cell_type"] == "code":
        yield "code", Markup(Highlight2HTML("python")(text))  # type: ignore[no-untyped-call]
        for output in cell["outputs"]:
            yield from _output_parts(output, widgets)


def _output_parts(output: Mapping[str, Any], widgets: Mapping[str, Any]) -> Iterator[Part]:
    data = output.get("data", {})
    if output.get("name") == "stdout":
        yield "text", output["text"]
    elif WIDGET in data:
        yield from _widget_parts(data[WIDGET]["model_id"], widgets)
    elif FIGURE in data:
        yield "screen", {"html": '<div data-figure="plot"></div>', "figures": {"plot": data[FIGURE]}}
    elif "text/html" in data:
        yield "html", Markup(data["text/html"])
    elif "text/markdown" in data:
        yield _prose(data["text/markdown"])
    elif "image/png" in data:
        yield "png", data["image/png"]
    elif "text/plain" in data:
        yield "text", data["text/plain"]


def _prose(markdown: str) -> Part:
    return "prose", Markup(mistune.html(markdown))


def _widget_parts(model: str, widgets: Mapping[str, Any]) -> Iterator[Part]:
    """What a widget shows. Controls that only a kernel could answer are left out."""
    state = widgets.get(model.removeprefix("IPY_MODEL_"), {}).get("state", {})
    if state.get("html"):
        yield "screen", {name: state.get(name) for name in ("html", "css", "art", "figures")}
    elif state.get("_model_name") == "HTMLModel":
        yield "html", Markup(state.get("value", ""))
    for child in state.get("children", ()):
        yield from _widget_parts(child, widgets)
    for output in state.get("outputs", ()):
        yield from _output_parts(output, widgets)
