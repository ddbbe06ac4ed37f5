"""Who a request comes from, what they may reach, and the page that says no."""

import secrets
from typing import Any, cast

from jinja2 import Environment, PackageLoader, StrictUndefined
from jupyter_server.auth.authorizer import Authorizer
from jupyter_server.auth.identity import IdentityProvider, User
from jupyter_server.base.handlers import APIHandler
from tornado.web import HTTPError, RequestHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from petlab.server.access import Keys, Role, admits
from petlab.server.kernels import Kernels
from petlab.server.settings import Settings

COOKIE_DAYS = 30
TEMPLATES = Environment(loader=PackageLoader("petlab.server"), autoescape=True, undefined=StrictUndefined)


class Visitor(User):
    """One browser, and what its key opens."""

    def __init__(self, browser: str, role: Role) -> None:
        super().__init__(username=browser)
        self.role = role


class CookieLogin(IdentityProvider):
    """Trade the key in a link for a signed cookie, so that links between pages need none."""

    def get_user(self, handler: RequestHandler) -> Visitor | None:
        keys: Keys | None = handler.settings["petlab_keys"]
        if keys is None:
            return Visitor("host", "host")
        settings: Settings = handler.settings["petlab"]
        # Browsers share cookies between the ports of one machine.
        name = f"petlab-{settings.port}"
        cookie = handler.get_signed_cookie(name, max_age_days=COOKIE_DAYS) or b""
        held, _, browser = cookie.decode().partition(":")
        offered = keys.role_of(handler.get_query_argument("token", ""))
        if (
            offered is None
            and not held
            and admits(handler.get_query_argument("code", ""), keys, settings.data)
        ):
            offered = "guest"
        if offered is None:
            return Visitor(browser, cast(Role, held)) if held else None
        # A host who tries a tester's link stays the host.
        visitor = Visitor(browser or secrets.token_hex(16), "host" if held == "host" else offered)
        handler.set_signed_cookie(
            name,
            f"{visitor.role}:{visitor.username}",
            expires_days=COOKIE_DAYS,
            path=settings.base_url,
            httponly=True,
            samesite="Lax",
            secure=settings.public_url.startswith("https:"),
        )
        return visitor


class OwnKernelOnly(Authorizer):
    """A guest reaches the kernels that their own browser started."""

    def is_authorized(self, handler: RequestHandler, user: User, action: str, resource: str) -> bool:
        owner = handler.settings["kernel_manager"].owners.get(handler.path_kwargs.get("kernel_id"))
        return (
            isinstance(user, Visitor)
            and owner is not None
            and (user.role == "host" or owner == user.username)
        )


class KernelSocket(VoilaKernelWebsocketHandler):
    def write_error(self, status_code: int, **kwargs: Any) -> None:
        self.finish()


class _KernelApi(APIHandler):
    def own_kernels(self, kernel_id: str) -> Kernels:
        if not self.authorizer.is_authorized(self, self.current_user, "execute", "kernels"):
            raise HTTPError(404)
        return cast(Kernels, self.kernel_manager)


class KernelStatus(_KernelApi):
    async def get(self, kernel_id: str) -> None:
        kernels = self.own_kernels(kernel_id)
        if not await kernels.is_alive(kernel_id):
            raise HTTPError(404)
        self.finish(kernels.kernel_model(kernel_id))  # type: ignore[no-untyped-call]


class KernelShutdown(_KernelApi):
    async def post(self, kernel_id: str) -> None:
        await self.own_kernels(kernel_id).release(kernel_id)
        self.set_status(204)


def send_error_page(handler: RequestHandler, status: int, reason: str) -> None:
    """Answer with the page that explains `reason`; error.html has the words."""
    handler.set_status(status)
    handler.set_header("Content-Type", "text/html; charset=utf-8")
    handler.set_header("Cache-Control", "no-store")
    home, has_code = handler.settings["base_url"], "code" in handler.request.query_arguments
    handler.finish(TEMPLATES.get_template("error.html").render(reason=reason, home=home, has_code=has_code))


class ErrorPageHandler(RequestHandler):
    def initialize(self, status: int, reason: str) -> None:
        self.answer = status, reason

    def prepare(self) -> None:
        send_error_page(self, *self.answer)
