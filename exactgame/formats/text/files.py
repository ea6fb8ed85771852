"""Text in and out of files, with failures as `InputError`."""

import gzip
import io
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TypeAlias, cast

from exactgame import limits
from exactgame.budget import checkpoint
from exactgame.errors import InputError
from exactgame.formats.text.names import printable
from exactgame.numbers import describe

FilePath: TypeAlias = str | os.PathLike[str]

NOT_UTF8 = "the file is not UTF-8 text", 'save it as UTF-8 or "CSV UTF-8"'
_BLOCK = 2**16  # characters
_GZIP_LEVEL = 6  # that of the gzip program; Python's 9 takes far longer and gains little


def check_path(path: object) -> None:
    """Refuse anything but a file's name."""
    if not isinstance(path, str | os.PathLike) or not isinstance(os.fspath(path), str):
        raise InputError.at("path", f"expected a file name, got {describe(path)}")


@contextmanager
def located(place: FilePath) -> Iterator[None]:
    """Put a place in front of any `InputError` raised inside."""
    try:
        yield
    except InputError as error:
        wider = error.within(os.fspath(place))
        parts = (wider.problem, wider.remedy, wider.place)
        problem, remedy, where = (printable(part or "") for part in parts)
        raise InputError.at(where, problem, remedy or None) from None


@contextmanager
def reading(path: FilePath) -> Iterator[None]:
    """Whatever goes wrong with the file inside is an `InputError` that begins with its name."""
    check_path(path)
    with located(path):
        try:
            yield
        except MemoryError:
            raise InputError("the file holds more than fits in the memory available") from None


def format_suffix(path: FilePath) -> str:
    """The suffix that names the format, in lower case: ".mps" for "A.MPS.gz"."""
    return os.path.splitext(os.fspath(path).lower().removesuffix(".gz"))[1]


def _is_packed(path: FilePath) -> bool:
    return os.fspath(path).lower().endswith(".gz")


def is_workbook(path: FilePath, sheet: str | None) -> bool:
    """Whether a table is to be read from a sheet, rather than from text."""
    suffix = format_suffix(path)
    if suffix in (".xls", ".xlsb", ".ods", ".numbers"):
        raise InputError("this kind of workbook cannot be read", 'save it as .xlsx or "CSV UTF-8"')
    if suffix in (".xlsx", ".xlsm"):
        return True
    if sheet is not None:
        raise InputError.at("sheet", "only an .xlsx workbook has sheets", "leave it out")
    return False


@contextmanager
def _opened(path: FilePath) -> Iterator[io.BufferedIOBase]:
    try:
        with gzip.open(path) if _is_packed(path) else open(path, "rb") as file:
            yield file
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError("the file is not gzipped, or is damaged or cut short") from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(*NOT_UTF8) from None
    except InputError:
        raise
    except ValueError:
        raise InputError("this is not a valid file name") from None


def text_blocks(path: FilePath) -> Iterator[str]:
    """The text of `read_text` in blocks of whole lines, for a file of any length."""
    with _opened(path) as file, io.TextIOWrapper(cast(BinaryIO, file), "utf-8-sig") as text:
        done = 0
        while block := text.read(_BLOCK):
            checkpoint("characters read", done := done + len(block))
            rest = text.readline(limits.STREAMED_LINE)
            if "\0" in block or "\0" in rest:
                raise InputError(*NOT_UTF8)
            if len(rest) == limits.STREAMED_LINE:
                raise InputError(f"a line passes the limit of {limits.STREAMED_LINE:,} characters")
            yield block + rest


def read_bytes(path: FilePath) -> bytes:
    """The contents of a file, which is gzipped if named .gz.

    Decompression stops at the limit, whatever size the file claims.
    """
    with _opened(path) as file:
        data = file.read(limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        raise InputError(f"the file is larger than the limit of {limits.FILE_BYTES:,} bytes")
    return data


def read_text(path: FilePath) -> str:
    """The contents of a UTF-8 file, with or without a byte-order mark."""
    try:
        return read_bytes(path).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(*NOT_UTF8) from None


def with_line_feeds(text: str) -> str:
    """The text with the line endings of Windows and of the old Macintosh made plain."""
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def write_text(path: FilePath, text: str) -> None:
    write_bytes(path, text.encode())


def write_readable(path: FilePath, text: str) -> None:
    """Write what `read_text` reads back: within its limit, and gzipped if named .gz."""
    data = text.encode()
    if len(data) > limits.FILE_BYTES:
        raise InputError.at(
            os.fspath(path),
            f"it would be larger than the limit of {limits.FILE_BYTES:,} bytes",
        )
    write_bytes(path, gzip.compress(data, _GZIP_LEVEL, mtime=0) if _is_packed(path) else data)


def write_bytes(path: FilePath, data: bytes) -> None:
    """Replace a file in one step, so that a failure leaves its old contents intact."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            Path(path).write_bytes(data)  # a pipe or a device is written to, never replaced
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise InputError.at(os.fspath(path), f"cannot be written: {error.strerror}") from None


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".exactgame-{os.urandom(8).hex()}")
    try:
        with open(draft, "xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)
