"""Serve one notebook as a page: show the loading state at once, run the cells, send their outputs."""

import asyncio
import logging
from pathlib import Path
from typing import Any, cast
from urllib.parse import parse_qsl, urlencode

import nbformat
from jupyter_server.auth.decorator import allow_unauthenticated
from jupyter_server.base.handlers import JupyterHandler
from markupsafe import Markup
from nbclient.exceptions import CellExecutionError
from nbconvert.filters.markdown_mistune import markdown2html_mistune
from nbformat import NotebookNode

from petlab.playtest import shipped
from petlab.server.handlers import TEMPLATES, Visitor, send_error_page
from petlab.server.kernel import ERROR_FOR_VISITOR
from petlab.server.kernels import Kernels, run_unseen
from petlab.server.settings import Settings

MAX_QUERY = 8000
KEPT_FOR_HOST = 2  # places beyond the cap, so that a full server still lets its host in
CLASS_PAGES = ("class", "table")  # with the lessons, the pages that get a preheated kernel
HEARTBEAT = 10  # seconds; a proxy drops a response that stays silent

Part = tuple[str, Any]  # a kind that outputs.html can draw, and its content

log = logging.getLogger("petlab.server")


def read_notebook(path: Path) -> NotebookNode:
    return cast(NotebookNode, nbformat.v4.reads(path.read_text(encoding="utf-8-sig")))


def open_to_guests(page: str, path: Path, settings: Settings) -> bool:
    if page.startswith(shipped.LESSONS):
        return settings.lessons
    try:
        return read_notebook(path).metadata["petlab"]["guests"] is True
    except (KeyError, TypeError, ValueError, AttributeError):  # unmarked or damaged
        return False


class NotebookHandler(JupyterHandler):
    left = False

    @property
    def chosen(self) -> Settings:
        return cast(Settings, self.settings["petlab"])

    @property
    def kernels(self) -> Kernels:
        return cast(Kernels, self.kernel_manager)

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("Content-Security-Policy", "frame-ancestors 'self'")
        self.set_header("Referrer-Policy", "same-origin")  # addresses hold keys
        self.set_header("X-Accel-Buffering", "no")  # or nginx holds back the loading state
        self.set_header("X-Content-Type-Options", "nosniff")

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        send_error_page(self, status_code, "broken" if status_code >= 500 else "missing")

    def on_connection_close(self) -> None:
        self.left = True

    @allow_unauthenticated
    async def get(self, page: str) -> None:
        visitor: Visitor | None = self.current_user
        page, pages = page or shipped.HOME, shipped.pages(self.chosen.pages)
        if visitor is None:
            return send_error_page(self, 403, "no key")
        # An <img> or <script>, on any site, must not start a kernel.
        if page not in pages or self.request.headers.get("Sec-Fetch-Mode") == "no-cors":
            return send_error_page(self, 404, "missing")
        if len(self.request.query) > MAX_QUERY:
            return send_error_page(self, 414, "too long")
        query = urlencode([pair for pair in parse_qsl(self.request.query) if pair[0] != "token"])
        keys = self.settings["petlab_keys"]
        if keys and keys.role_of(self.get_query_argument("token", "")) == "host":
            # The cookie has it now. Keep the host's key off the address bar, and so off projectors.
            return self.redirect(self.request.path + (f"?{query}" if query else ""))
        if visitor.role != "host" and not open_to_guests(page, pages[page], self.chosen):
            return send_error_page(self, 403, "host only")
        spare = KEPT_FOR_HOST if keys and visitor.role == "host" else 0
        if len(self.kernels.owners) >= self.chosen.max_kernels + spare:
            self.set_header("Retry-After", "15")
            return send_error_page(self, 503, "full")

        notebook = read_notebook(pages[page])
        if page.startswith(shipped.LESSONS):
            notebook = self.chosen.prepare_lesson(notebook)
        guest_pages = [name for name, path in pages.items() if open_to_guests(name, path, self.chosen)]
        environment = {
            "QUERY_STRING": query,
            "PETLAB_PAGE": page,
            "PETLAB_ROLE": visitor.role,
            "PETLAB_BROWSER_ID": visitor.username,
            "PETLAB_GUEST_PAGES": "\n".join(guest_pages),
        }
        return await self._send(page, notebook, pages[page].parent, environment)

    async def _send(self, page: str, notebook: NotebookNode, folder: Path, env: dict[str, str]) -> None:
        is_for_a_class = page in CLASS_PAGES or page.startswith(shipped.LESSONS)
        kernel_id = await self.kernels.reserve(self.current_user.username, page, may_be_warm=is_for_a_class)
        config = {**self.settings["petlab_page_config"], "kernelId": kernel_id}
        _ = self.xsrf_token  # sets the cookie without which a closing tab cannot end its kernel
        name = page.rpartition("/")[2].replace("_", " ").replace("-", " ").capitalize()
        title = notebook.metadata.get("title") or (None if page == shipped.HOME else name)
        lesson = page.startswith(shipped.LESSONS)
        self.write(TEMPLATES.get_template("page.html").render(title=title, config=config, lesson=lesson))

        running = asyncio.ensure_future(self._run(kernel_id, notebook, folder, env))
        while not running.done():
            self.write("\n")
            self.flush()
            await asyncio.wait([running], timeout=HEARTBEAT)
            if self.left and kernel_id in self.kernels:  # ends a long cell that nobody waits for
                await self.kernels.release(kernel_id)
        alive = not self.left and await self.kernels.is_alive(kernel_id)
        if alive:
            self.kernels.expect_page(kernel_id)
        else:
            await self.kernels.release(kernel_id)
        outputs = TEMPLATES.get_template("outputs.html")
        self.write(outputs.render(parts=running.result(), config=config, alive=alive, home=self.base_url))

    async def _run(
        self, kernel_id: str, notebook: NotebookNode, folder: Path, env: dict[str, str]
    ) -> list[Part]:
        parts: list[Part] = []
        try:
            async with self.kernels.executor(kernel_id, notebook) as executor:
                await run_unseen(
                    executor, f"import os; os.environ.update({env!r}); os.chdir({str(folder)!r})"
                )
                for index, cell in enumerate(notebook.cells):
                    if self.left:
                        break
                    try:
                        await executor.async_execute_cell(cell, index, store_history=False)
                    finally:
                        parts += _parts_of(cell)
        except CellExecutionError:  # the kernel has logged it
            if not parts or parts[-1][0] != "refusal":
                parts.append(("failure", None))
        except Exception:
            if not self.left and kernel_id in self.kernels.owners:
                log.exception("A page's kernel failed.")
            parts.append(("failure", None))
        return parts


def _parts_of(cell: NotebookNode) -> list[Part]:
    """What a visitor sees of a cell: never its code, warnings or traceback."""
    if cell.cell_type == "markdown":
        return [("prose", Markup(markdown2html_mistune(cell.source)))]
    parts: list[Part] = []
    for output in cell.get("outputs", []):
        if output.get("name") == "stdout":
            parts.append(("printed", output.text))
        elif ERROR_FOR_VISITOR in output.get("data", {}):
            parts.append(("refusal", output.data[ERROR_FOR_VISITOR]["message"]))
        elif "data" in output:
            parts.append(("output", {"data": output.data, "metadata": output.metadata, "trusted": True}))
    return parts
