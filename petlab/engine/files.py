"""The one way that petlab writes a file: whole, or not at all."""

import errno
import os
import secrets
import stat
from os import PathLike
from pathlib import Path

from petlab.engine.errors import PetlabError, SaveError, shorten

# A browser's message to its kernel may be 10 MiB, in JupyterLab too. A longer one just ends the connection.
MAX_UPLOAD = 10_000_000


def file_path(path: object) -> Path:
    """A path that a user gave."""
    if not isinstance(path, str | PathLike) or "\0" in str(path):
        raise SaveError(f"A file is given by its path, not as {shorten(path, 40)}.")
    return Path(os.path.expanduser(path))  # noqa: PTH111, as Path's own raises for an unknown user


def read_file(path: object, most: int) -> bytes:
    """A file's bytes, or of a larger file one more than `most`, so that it can be refused quickly."""
    try:
        with file_path(path).open("rb") as file:
            return file.read(most + 1)
    except (OSError, ValueError) as error:
        raise SaveError(f"Cannot read {path!s:.200}: {getattr(error, 'strerror', error)}.") from None


def write_file(
    path: str | PathLike[str],
    content: bytes | str,
    *,
    make_folder: bool = False,
    private: bool = False,
    error: type[PetlabError] = SaveError,
) -> None:
    """Write a file, text as UTF-8. If that fails, `error` says why, and the old file is as it was.

    Only its owner can read a `private` file.
    """
    target = file_path(path)
    data = content.encode("utf-8") if isinstance(content, str) else content
    try:
        if make_folder:
            target.parent.mkdir(mode=0o700 if private else 0o777, parents=True, exist_ok=True)
        if target.is_char_device() or target.is_fifo():  # such as /dev/stdout, which must not be replaced
            target.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(target)), data, 0o600 if private else 0o666)
    except (OSError, ValueError) as fault:
        why = "a file stands where its folder should be" if isinstance(fault, FileExistsError) else None
        raise error(f"{target} cannot be written: {why or getattr(fault, 'strerror', fault)}.") from None


def _replace(target: Path, data: bytes, mode: int) -> None:
    """Write beside the file, and then rename: no reader and no crash ever meets half of it."""
    if target.exists() and not os.access(target, os.W_OK):  # a rename would not ask
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    draft = target.parent / f".petlab-{secrets.token_hex(8)}.part"
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())  # some disks only say now that they are full
        if target.is_file():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    finally:
        if draft.exists():
            draft.unlink()
