"""Who gets in: the two keys, and the names that the server answers to."""

import ipaddress
import json
import re
import secrets
import socket
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

import psutil

from petlab.engine.errors import PetlabError, SaveError
from petlab.engine.files import write_file
from petlab.playtest.database import FILE, StoreError
from petlab.playtest.store import Store
from petlab.playtest.store.classrooms import Classrooms
from petlab.server.settings import Settings

Role = Literal["host", "guest"]
KEYS_FILE = "keys.json"


@dataclass(frozen=True)
class Keys:
    """The host's key opens everything; the testers' token opens the guests' pages."""

    host: str
    guest: str

    def role_of(self, token: str) -> Role | None:
        if secrets.compare_digest(token.encode(), self.host.encode()):
            return "host"
        if secrets.compare_digest(token.encode(), self.guest.encode()):
            return "guest"
        return None


def load_keys(folder: Path) -> Keys:
    """Read the keys, making them on first use, so that links outlive a restart."""
    path = folder / KEYS_FILE
    try:
        if not path.exists():
            fresh = Keys(host=secrets.token_hex(24), guest=secrets.token_hex(12))
            write_file(path, json.dumps(asdict(fresh), indent=2), make_folder=True, private=True)
        keys = Keys(**json.loads(path.read_bytes()))
        if keys.host != keys.guest and all(re.fullmatch(r"[\w-]{20,}", key) for key in asdict(keys).values()):
            return keys
    except SaveError as error:
        raise PetlabError(f"Cannot keep the keys. {error} Try another --data.") from None
    except OSError as error:
        raise PetlabError(f"Cannot keep the keys in {path}: {error.strerror}. Try another --data.") from None
    except (ValueError, TypeError):
        pass
    raise PetlabError(f"{path} is damaged. Delete it to get new keys; links already sent will stop working.")


def admits(code: str, keys: Keys, folder: Path) -> bool:
    """Whether this is the code of a class or a student, which lets one in as the testers' token does."""
    with suppress(StoreError):
        if code and (folder / FILE).exists():
            with Store(folder) as store:
                return Classrooms(store).admits(code, keys.guest)
    return False


def answers_to(host_name: str, settings: Settings) -> bool:
    """Check a Host header, so that a web site cannot point its own name at this machine."""
    name = host_name.lower().strip("[]")
    if name == "localhost" or (settings.public_url and name == urlsplit(settings.public_url).hostname):
        return True
    try:
        return ipaddress.ip_address(name).is_loopback or settings.network
    except ValueError:
        machine = socket.gethostname().lower()
        return settings.network and name in (machine, f"{machine.partition('.')[0]}.local")


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses, those of a home or school network first."""
    running = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        address.address
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if name in running and address.family == socket.AF_INET
        if not address.address.startswith(("127.", "169.254."))
    ]
    return sorted(found, key=lambda address: (not address.startswith("192.168."), address.startswith("172.")))
