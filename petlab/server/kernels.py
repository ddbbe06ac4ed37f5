"""The server's kernels: which Python they run, whose they are, and when they end."""

import os
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_core.utils import ensure_async
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from traitlets import Float
from voila.execute import VoilaExecutor

# Imports make many objects and little garbage, so collecting less often starts a kernel sooner.
START = "import gc; gc.set_threshold(50_000); from petlab.server.kernel import main; main()"
START_TIMEOUT = 180
# Until it is told of its visit, a kernel counts as a guest's: with neither name it would be the host's.
NO_VISIT = {"PETLAB_PAGE": "", "PETLAB_ROLE": "guest"}


class ThisPython(KernelSpecManager):
    """Ignore the user's kernelspecs: only this interpreter is sure to have petlab."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        command = [sys.executable, "-P", "-c", START, "-f", "{connection_file}"]
        return KernelSpec(argv=command, display_name="petlab", language="python")


class Kernels(AsyncMappingKernelManager):
    grace = Float(help="Seconds that a kernel may go without a page.").tag(config=True)

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        # A place is taken before its kernel starts, so a crowd arriving at once cannot pass the cap.
        self.owners: dict[str, str] = {}
        self.pages: dict[str, str] = {}
        # The kernels that wait for a visitor, with the code that each has run. No browser can reach one.
        self.warm: dict[str, str] = {}
        self.environment: dict[str, str] = {}  # what all visits share
        self._last_seen: dict[str, float] = {}

    @property
    def is_starting_a_page(self) -> bool:
        return not self.owners.keys() <= self._last_seen.keys()

    async def reserve(self, visitor: str, page: str, may_be_warm: bool) -> str:
        """A kernel has one visitor in its life: a warm one leaves the pool here, and never goes back."""
        alive = [one for one in self.warm if may_be_warm and await self.is_running(one)]  # which never waits
        kernel_id = alive[0] if alive else self.new_kernel_id()
        self.warm.pop(kernel_id, None)
        self.owners[kernel_id], self.pages[kernel_id] = visitor, page
        return kernel_id

    @asynccontextmanager
    async def executor(self, kernel_id: str, notebook: nbformat.NotebookNode) -> AsyncIterator[VoilaExecutor]:
        """Runs a notebook's cells in a kernel, which is started unless it runs already."""
        if kernel_id not in self:
            await self.start_kernel(kernel_id=kernel_id, env={**os.environ, **self.environment, **NO_VISIT})
        executor = VoilaExecutor(notebook, km=self.get_kernel(kernel_id), startup_timeout=START_TIMEOUT)
        try:
            await executor.async_start_new_kernel_client()
            yield executor
        finally:
            if executor.kc:
                executor.kc.stop_channels()

    async def warm_up(self, code: str, kernel_id: str | None = None) -> None:
        """Run code in a new kernel, or in a warm one, which is out of the pool meanwhile."""
        kernel_id = kernel_id or self.new_kernel_id()
        self.warm.pop(kernel_id, None)
        try:
            async with self.executor(kernel_id, nbformat.NotebookNode(cells=[])) as executor:
                await run_unseen(executor, code)
        except Exception:
            await self._end(kernel_id)
            raise
        self.warm[kernel_id] = code

    async def drop_warm(self, kernel_id: str) -> None:
        del self.warm[kernel_id]
        await self._end(kernel_id)

    def expect_page(self, kernel_id: str) -> None:
        """Start the clock: from now on the kernel needs a connected page to stay alive."""
        self._last_seen[kernel_id] = time.monotonic()

    async def is_running(self, kernel_id: str) -> bool:
        return kernel_id in self and await ensure_async(self.get_kernel(kernel_id).is_alive())

    async def is_alive(self, kernel_id: str) -> bool:
        return kernel_id in self.owners and await self.is_running(kernel_id)

    async def release(self, kernel_id: str) -> None:
        """Free a place and end its kernel. Asking twice is harmless."""
        self._last_seen.pop(kernel_id, None)
        self.pages.pop(kernel_id, None)
        if self.owners.pop(kernel_id, None) is not None:
            await self._end(kernel_id)

    async def _end(self, kernel_id: str) -> None:
        if kernel_id in self:
            # It holds nothing unsaved, and a polite end can race inside ipykernel and litter the terminal.
            await self.shutdown_kernel(kernel_id, now=True)  # type: ignore[no-untyped-call]

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        """Go by whether a page is connected: a kernel that sends updates to nobody is never idle."""
        if kernel_id not in self._last_seen:
            return
        if self._kernel_connections.get(kernel_id):
            self.expect_page(kernel_id)
        if time.monotonic() - self._last_seen[kernel_id] > self.grace or not await self.is_alive(kernel_id):
            await self.release(kernel_id)


async def run_unseen(executor: VoilaExecutor, code: str) -> None:
    """Run the server's own code as a cell that is no part of the page. Raises if it fails."""
    cells = executor.nb.cells
    cells.append(nbformat.NotebookNode(cell_type="code", source=code, metadata={}, outputs=[]))
    try:
        await executor.async_execute_cell(cells[-1], len(cells) - 1, store_history=False)
    finally:
        cells.pop()
