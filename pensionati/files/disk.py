"""Bytes to and from the disk, with errors that name the file."""

import errno
import os
import secrets
import stat
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import TypeAlias

from pensionati.words import InputError, Text, nearest, quote

AnyPath: TypeAlias = str | os.PathLike[str]

MEGABYTE = 1_000_000
MAX_BYTES = 20 * MEGABYTE

PATIENCE = 2.0
"""The seconds for which another program is given time to finish with a file."""
_QUIET, _QUIET_AT_A_BLOCK = 0.03, 0.25
"""A file is at rest once it has not changed for so many seconds. A program that stalls in its
save has mostly just emptied the file, or has written so many whole blocks."""
_BLOCK = 512
# Windows replaces no file that is open, and scanners and cloud folders open each new one briefly.
_BRIEF_LOCKS = os.name == "nt"

_written_whole: deque[tuple[int, ...]] = deque(maxlen=200)
"""The stamps of the files that this process wrote last, which need no waiting for."""

_CAUSES = {
    errno.EACCES: "locked",
    errno.EPERM: "locked",
    errno.EROFS: "locked",
    errno.ENOSPC: "full",
}


@contextmanager
def within(place: Text | str) -> Iterator[None]:
    """Put a file's name, or a place in it, before the message of any InputError."""
    try:
        yield
    except InputError as error:
        placed = type(error)(Text("file.at", place=place, problem=error.text))
        raise placed from error.__cause__


def as_path(path: AnyPath) -> Path:
    name = os.fspath(path) if isinstance(path, str | os.PathLike) else None
    if not isinstance(name, str) or not name.strip() or "\0" in name:
        raise InputError(Text("file.not_a_path", value=quote(path)))
    return Path(os.path.expanduser(name))


def check_kind(value: object, kind: type) -> None:
    """Refuse to write the wrong thing, as when the arguments are the wrong way round."""
    if not isinstance(value, kind):
        raise InputError(Text("file.wrong_object", kind=kind.__name__, value=quote(value)))


def check_size(size: int, key: str = "file.too_big") -> None:
    if size > MAX_BYTES:
        raise InputError(Text(key, limit=MAX_BYTES // MEGABYTE))


def check_filled(data: bytes) -> None:
    if not bytes(data).strip(b"\0"):
        raise InputError(Text("file.zeros" if data else "file.empty"))


def read_limited(path: AnyPath) -> bytes:
    """A file's bytes, read afresh. One that is too big is refused unread."""
    file = as_path(path)
    with within(str(file)):
        try:
            _check_plain_file(file.stat())
            for _ in _attempts():
                if (data := _read_at_rest(file)) is not None:
                    return data
            raise InputError(Text("file.changing"))
        except (FileNotFoundError, NotADirectoryError):
            raise InputError(_not_found(file)) from None
        except (OSError, UnicodeError) as error:
            raise InputError(Text("file.cannot_read", cause=cause_of_failure(error))) from None


def _attempts() -> Iterator[None]:
    end = time.monotonic() + PATIENCE
    yield
    while time.monotonic() < end:
        time.sleep(_QUIET)
        yield


def _stamp(status: os.stat_result) -> tuple[int, ...]:
    return status.st_ino, status.st_mtime_ns, status.st_size


def _read_at_rest(file: Path) -> bytes | None:
    """The bytes, unless another program is seen to be writing them."""
    with file.open("rb") as stream:
        before = os.fstat(stream.fileno())
        check_size(before.st_size)
        data = stream.read(before.st_size + 1)
        if _stamp(before) not in tuple(_written_whole):
            quiet = _QUIET if len(data) % _BLOCK else _QUIET_AT_A_BLOCK
            if (wait := quiet - abs(time.time() - before.st_mtime)) > 0:
                time.sleep(wait)
        after = os.fstat(stream.fileno())
    return data if _stamp(before) == _stamp(after) and len(data) == after.st_size else None


def write_atomic(path: AnyPath, data: bytes) -> None:
    """Write a file whole or not at all. One that is already there keeps its permissions."""
    file = as_path(path)
    with within(str(file)):
        try:
            if os.fspath(path).endswith(("/", os.sep)):
                raise InputError(Text("file.is_a_folder"))
            # A link stays a link: it is the file behind it that is replaced.
            _replace(Path(os.path.realpath(file)), data)
        except (FileNotFoundError, NotADirectoryError):
            raise InputError(Text("file.no_folder", folder=file.absolute().parent)) from None
        except (OSError, UnicodeError) as error:
            raise InputError(Text("file.cannot_write", cause=cause_of_failure(error))) from None


def _replace(file: Path, data: bytes) -> None:
    status = file.stat() if file.exists() else None
    if status:
        _check_plain_file(status)
        if not os.access(file, os.W_OK):
            raise PermissionError(errno.EACCES, "read-only")
    draft = file.with_name(f".pensionati-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as stream:
            if status:
                with suppress(OSError):  # Memory sticks and some shared folders keep no modes.
                    draft.chmod(stat.S_IMODE(status.st_mode))
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        _written_whole.append(_stamp(draft.stat()))
        _rename(draft, file)
    finally:
        with suppress(OSError):
            draft.unlink()


def _rename(draft: Path, file: Path) -> None:
    for _ in _attempts() if _BRIEF_LOCKS else ():
        with suppress(PermissionError):
            os.replace(draft, file)
            return
    os.replace(draft, file)


def _check_plain_file(status: os.stat_result) -> None:
    if stat.S_ISDIR(status.st_mode):
        raise InputError(Text("file.is_a_folder"))
    if not stat.S_ISREG(status.st_mode):
        raise InputError(Text("file.not_a_file"))


def _not_found(file: Path) -> Text:
    folder = file.absolute().parent
    try:
        names = [other.name for other in islice(folder.iterdir(), 1000)]
    except OSError:
        return Text("file.no_folder", folder=folder)
    guess = nearest(file.name, names)
    hint = [Text("error.did_you_mean", guess=guess)] if guess and guess != file.name else []
    return Text.join([Text("file.not_found", folder=folder), *hint])


def cause_of_failure(error: Exception) -> Text | str:
    known = _CAUSES.get(getattr(error, "errno", 0))
    return Text(f"file.cause.{known}") if known else f"{getattr(error, 'strerror', error)}."


def chosen_folder(setting: str, usual: Path) -> Path | None:
    """The folder that an environment variable names, or None if it says "off"."""
    chosen = os.environ.get(setting, "").strip()
    if chosen.lower() in ("off", "0", "no", "false"):
        return None
    return Path(os.path.abspath(os.path.expanduser(chosen))) if chosen else usual
