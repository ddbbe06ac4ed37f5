"""Voila, with only the routes that petlab's pages need."""

import asyncio
import logging
import os
import re
import secrets
import socket
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPServerRequest
from tornado.web import Application, RedirectHandler
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration
from voila.utils import get_page_config

from petlab.games import own
from petlab.server import handlers
from petlab.server.access import Keys, answers_to
from petlab.server.assets import Assets, plotly_script
from petlab.server.kernels import Kernels, ThisPython
from petlab.server.notebooks import NotebookHandler
from petlab.server.preheating import Preheater
from petlab.server.settings import Settings

# All other extensions stay out: plotly's alone would add megabytes to every page.
EXTENSIONS = ["anywidget", "@jupyter-widgets/jupyterlab-manager", "@voila-dashboards/widgets-manager8"]
KERNEL_ID = r"(?P<kernel_id>[0-9a-f-]{36})"
ASSET_NAME = r"((?:[\w@][\w@.-]{0,99}/){0,6}\w[\w.-]{0,99})"  # no part can be ".." or a drive
PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-Ip")
MAX_MESSAGE = 10 * 1024 * 1024  # from a page to its kernel; this bounds uploads
MAX_REQUEST = 64 * 1024
IDLE_SECONDS = 10  # a browser keeps up to six connections open, and sockets are scarce on Windows
# All that a browser may send to its kernel. None of it runs code.
WIDGET_MESSAGES = ["comm_open", "comm_close", "comm_msg", "comm_info_request", "kernel_info_request"]


class CheckedHost(Application):
    """Refuse, ahead of every route, a request that was not meant for this server."""

    def find_handler(self, request: HTTPServerRequest, **kwargs: Any) -> Any:
        settings: Settings = self.settings["petlab"]
        # Through a proxy that nobody declared, every stranger would count as the host.
        proxied = not settings.guarded and any(name in request.headers for name in PROXY_HEADERS)
        if proxied or not answers_to(request.host_name, settings):
            answer = {"status": 403, "reason": "address"}
            return self.get_handler_delegate(request, handlers.ErrorPageHandler, answer)
        return super().find_handler(request, **kwargs)


class PetlabVoila(Voila):
    """Set up from petlab's settings alone: the user's voila.json is never read."""

    def __init__(self, options: Settings, keys: Keys | None, public_url: str, scratch: str) -> None:
        # Socket files need no free ports and only this user can open them, but their paths must be short.
        transport = "ipc" if os.name == "posix" and len(scratch) < 45 else "tcp"
        config = {
            "KernelManager": {"autorestart": False, "transport": transport},
            # Any timeout turns the culler on; Kernels decides what is idle.
            "Kernels": {"grace": options.grace, "cull_idle_timeout": 1, "cull_interval": 2},
        }
        super().__init__(
            config=Config(config),
            base_url=options.base_url,
            root_dir=scratch,
            connection_dir=scratch,
            log_level=logging.ERROR,
            identity_provider_class=handlers.CookieLogin,
            authorizer_class=handlers.OwnKernelOnly,
            # Cookies outlive a restart, as links do, and end when the keys are replaced.
            cookie_secret=(keys.host + keys.guest).encode() if keys else secrets.token_bytes(32),
        )
        self.options, self.keys, self.public_url = options, keys, public_url
        self.assets_url = f"{options.base_url}assets/{version('voila')}-{version('plotly')}"
        self.voila_configuration = VoilaConfiguration(
            parent=self,
            multi_kernel_manager_class=Kernels,
            kernel_spec_manager_class=ThisPython,
            extension_allowlist=EXTENSIONS,
        )
        self.setup_template_dirs()

    def init_settings(self) -> dict[str, Any]:
        settings: dict[str, Any] = super().init_settings()
        self.kernel_manager.allowed_message_types = WIDGET_MESSAGES
        self.kernel_manager.environment = self._kernel_environment()
        bundled_mathjax = {"mathjax_url": None, "mathjax_config": None}
        page_config = get_page_config(self.base_url, bundled_mathjax, self.log, self.voila_configuration)
        return settings | {
            "compress_response": True,
            "allow_origin": self.options.public_origin,
            "login_url": self.base_url,
            "websocket_max_message_size": MAX_MESSAGE,
            "xsrf_cookie_kwargs": {"path": self.base_url, "samesite": "Lax"},
            "log_function": lambda handler: None,  # addresses hold keys
            "default_handler_class": handlers.ErrorPageHandler,
            "default_handler_args": {"status": 404, "reason": "missing"},
            "petlab": self.options,
            "petlab_keys": self.keys,
            "petlab_page_config": {
                **page_config,
                "federated_extensions": [
                    {name: value for name, value in extension.items() if name != "ext_dir"}
                    for extension in page_config["federated_extensions"]
                ],
                "fullStaticUrl": f"{self.assets_url}/voila",
                "fullLabextensionsUrl": f"{self.assets_url}/extensions",
                "plotlyUrl": f"{self.assets_url}/plotly/{plotly_script().name}",
                "jupyterLabTheme": "light",
            },
        }

    def init_handlers(self) -> list[Any]:
        base, assets = re.escape(self.base_url), re.escape(self.assets_url)
        return [
            (f"{base}api/kernels/{KERNEL_ID}", handlers.KernelStatus),
            (f"{base}api/kernels/{KERNEL_ID}/channels", handlers.KernelSocket),
            (f"{base}voila/api/shutdown/{KERNEL_ID}", handlers.KernelShutdown),
            (f"{assets}/voila/{ASSET_NAME}", Assets, {"folders": self.static_paths}),
            (f"{assets}/extensions/{ASSET_NAME}", Assets, {"folders": self.labextensions_path}),
            (f"{assets}/plotly/{ASSET_NAME}", Assets, {"folders": [plotly_script().parent]}),
            (f"{base}((?:lessons/)?[^/]*)", NotebookHandler),
            (f"(?:{base}?|/)", RedirectHandler, {"url": self.base_url, "permanent": False}),
        ]

    def _kernel_environment(self) -> dict[str, str]:
        return {
            "PETLAB_DATA": str(self.options.data),
            own.VARIABLE: os.pathsep.join(map(str, self.options.games)),
            "PETLAB_URL": self.public_url,
            "PETLAB_TOKEN": self.keys.guest if self.keys else "",
            "IPYTHONDIR": self._ipython_folder(),
            "OPENBLAS_NUM_THREADS": "1",  # or numpy starts a thread a core in every kernel
        }

    def _ipython_folder(self) -> str:
        """An empty profile, so that the user's IPython start-up files do not run for visitors."""
        folder = Path(self.connection_dir, "ipython")
        (folder / "profile_default").mkdir(parents=True)
        return str(folder)


@asynccontextmanager
async def running(
    options: Settings, keys: Keys | None, public_url: str, listener: socket.socket
) -> AsyncIterator[None]:
    """Answer on `listener`, and leave no kernel behind."""
    logging.basicConfig(format="[%(name)s] %(message)s")
    logging.getLogger("tornado").setLevel(logging.ERROR)  # a refused request is no news
    with tempfile.TemporaryDirectory(prefix="petlab-", ignore_cleanup_errors=True) as scratch:
        voila = PetlabVoila(options, keys, public_url, scratch)
        settings = voila.init_settings()
        application = CheckedHost(voila.init_handlers(), **settings)
        server = HTTPServer(application, max_body_size=MAX_REQUEST, idle_connection_timeout=IDLE_SECONDS)
        listener.setblocking(False)
        server.add_socket(listener)
        # With no keys only this computer can come, so no class does.
        preheating = asyncio.create_task(Preheater(voila.kernel_manager, options).run()) if keys else None
        try:
            yield
        finally:
            server.stop()
            # Or a page would hear that its kernel has ended, and reload with no server to answer.
            await server.close_all_connections()
            if preheating:
                preheating.cancel()
                await asyncio.wait([preheating])
            voila.kernel_manager.owners.clear()
            await voila.kernel_manager.shutdown_all(now=True)
