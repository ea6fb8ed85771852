"""The failures that end a command with a message and a status, and no traceback."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn, TextIO

import click

from exactgame.cli.output.terminal import write
from exactgame.cli.status import Status
from exactgame.errors import InputError, Undecided


@contextmanager
def clean_failures() -> Iterator[None]:
    try:
        yield
    except click.exceptions.NoArgsIsHelpError as error:
        _end(Status.BAD_INPUT, *error.format_message().split("\n"))
    except click.UsageError as error:
        usage = [] if error.ctx is None else [f"See `{error.ctx.command_path} --help`."]
        fail(Status.BAD_INPUT, error.format_message(), *usage)
    except InputError as error:
        fail(Status.BAD_INPUT, str(error))
    except Undecided as error:
        fail(Status.UNDECIDED, str(error))
    except MemoryError:
        fail(Status.UNDECIDED, "out of memory")
    except KeyboardInterrupt:
        fail(Status.INTERRUPTED, "interrupted")
    except OSError as error:
        _discard(sys.stdout)
        if isinstance(error, BrokenPipeError):
            _discard(sys.stderr)
            sys.exit(Status.CLOSED_PIPE)
        # Code that opens a file names it in its errors, so a nameless one is from printing.
        place = error.filename or "standard output: cannot be written"
        fail(Status.BAD_INPUT, f"{place}: {error.strerror or error}")


def fail(status: Status, message: str, *details: str) -> NoReturn:
    _end(status, f"error: {message}", *details)


def _end(status: Status, *lines: str) -> NoReturn:
    try:
        write(lines, sys.stderr)
    except OSError:  # the status still tells what happened
        _discard(sys.stderr)
    sys.exit(status)


def _discard(stream: TextIO | None) -> None:
    """Otherwise the interpreter would try the same output again as it exits."""
    if stream is not None:
        with suppress(OSError):  # a stream in memory has no descriptor
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
