"""The server's kernels: which Python they run, whose they are, and when they end."""

import sys
import time
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_core.utils import ensure_async
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from traitlets import Float

# Imports make many objects and little garbage, so collecting less often starts a kernel sooner.
START = "import gc; gc.set_threshold(50_000); from petlab.server.kernel import main; main()"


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
        self._last_seen: dict[str, float] = {}

    def reserve(self, visitor: str) -> str:
        kernel_id = self.new_kernel_id()
        self.owners[kernel_id] = visitor
        return kernel_id

    def expect_page(self, kernel_id: str) -> None:
        """Start the clock: from now on the kernel needs a connected page to stay alive."""
        self._last_seen[kernel_id] = time.monotonic()

    async def is_alive(self, kernel_id: str) -> bool:
        if kernel_id not in self.owners or kernel_id not in self:
            return False
        return await ensure_async(self.get_kernel(kernel_id).is_alive())

    async def release(self, kernel_id: str) -> None:
        """Free a place and end its kernel. Asking twice is harmless."""
        self._last_seen.pop(kernel_id, None)
        if self.owners.pop(kernel_id, None) is not None and kernel_id in self:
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
