"""Start the server: take the port, say who can come, and run until stopped."""

import asyncio
import errno
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from dataclasses import replace

from petlab.engine.errors import PetlabError
from petlab.server.access import Keys, load_keys, network_addresses
from petlab.server.kernel import shun_unused_modules
from petlab.server.settings import Settings

LOOPBACK = "127.0.0.1"
FILES_A_KERNEL = 32
# Windows lets one event loop watch 512 sockets. An arriving visitor holds 12, and the host needs some too.
MOST_PAGES_ON_WINDOWS = 38
WAKE_SECONDS = 0.2  # on Windows a signal does not wake a sleeping event loop


def serve(settings: Settings, open_browser: bool = False) -> None:
    """Serve the dashboards until Ctrl+C."""
    with take_port(settings.port, settings.network) as listener:
        pages = pages_allowed(settings.max_kernels, sys.platform)
        settings = replace(settings, port=listener.getsockname()[1], max_kernels=pages)
        keys = load_keys(settings.data) if settings.guarded else None
        _allow_open_files(256 + FILES_A_KERNEL * settings.max_kernels)
        # ZeroMQ cannot use the default event loop of Windows.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(_run(settings, keys, listener, open_browser))


def pages_allowed(wanted: int, platform: str) -> int:
    """How many pages may be open at once. The host is told if it is fewer than they asked for."""
    if platform != "win32" or wanted <= MOST_PAGES_ON_WINDOWS:
        return wanted
    print(
        f"Windows has sockets for {MOST_PAGES_ON_WINDOWS} open pages, not {wanted}. More visitors will wait."
    )
    return MOST_PAGES_ON_WINDOWS


def take_port(port: int, network: bool = False) -> socket.socket:
    """Listen on exactly this port, or on any free one for 0."""
    try:
        return socket.create_server(("0.0.0.0" if network else LOOPBACK, port), backlog=512)
    except OSError as error:
        why = "is already in use" if error.errno == errno.EADDRINUSE else "may not be used by this account"
        raise PetlabError(f"Port {port} {why}. Choose another with --port.") from None


def addresses(settings: Settings) -> list[str]:
    """Where visitors find the server, the likeliest first."""
    if settings.public_url:
        return [settings.public_url]
    hosts = network_addresses() if settings.network else []
    return [f"http://{host}:{settings.port}{settings.base_url}" for host in hosts or [LOOPBACK]]


def host_link(settings: Settings, keys: Keys | None) -> str:
    address = settings.public_url or f"http://{LOOPBACK}:{settings.port}{settings.base_url}"
    return f"{address}?token={keys.host}" if keys else address


def welcome(settings: Settings, keys: Keys | None) -> str:
    """What the host reads in the terminal."""
    lines = [f"petlab is running at http://{LOOPBACK}:{settings.port}{settings.base_url}"]
    if settings.network:
        lines.append(f"Anyone on a network with this computer can reach port {settings.port}, unencrypted.")
    if settings.public_url:
        lines.append(f"Anyone who can open {settings.public_url} can reach it.")
    if keys:
        lines.append("Only people with one of these links get in.")
        lines.append(f"  Yours, to keep secret:  {host_link(settings, keys)}")
        lines += [f"  For testers:            {url}?token={keys.guest}" for url in addresses(settings)]
    else:
        lines.append("Only this computer can reach it. To invite other devices, add --network.")
    return "\n".join([*lines, "Press Ctrl+C to stop."])


async def _run(settings: Settings, keys: Keys | None, listener: socket.socket, open_browser: bool) -> None:
    # Voila is slow to import, so a mistake in the flags is reported first.
    shun_unused_modules()
    from petlab.server.voila_app import running

    signals: list[int] = []
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
            signal.signal(number, lambda received, _: signals.append(received))
    async with running(settings, keys, addresses(settings)[0], listener):
        print(welcome(settings, keys), flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[host_link(settings, keys)], daemon=True).start()
        while not signals:
            await asyncio.sleep(WAKE_SECONDS)


def _allow_open_files(wanted: int) -> None:
    """macOS starts a process with 256, which a class uses up."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if hard != resource.RLIM_INFINITY:
            wanted = min(wanted, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
