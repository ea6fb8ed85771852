"""Exit statuses, and the failures that end a command without a traceback."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from typing import NoReturn

from exactgame.cli.terminal import write
from exactgame.errors import InputError, Undecided


class Status(IntEnum):
    OK = 0
    REFUTED = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    # As a shell reports death by SIGINT and SIGPIPE. Neither may be taken for a verdict.
    INTERRUPTED = 130
    CLOSED_PIPE = 141


@contextmanager
def clean_failures() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        _fail(Status.BAD_INPUT, str(error))
    except Undecided as error:
        _fail(Status.UNDECIDED, str(error))
    except MemoryError:
        _fail(Status.UNDECIDED, "out of memory")
    except KeyboardInterrupt:
        _fail(Status.INTERRUPTED, "interrupted")
    except OSError as error:
        # Otherwise the interpreter would try the same output again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            sys.exit(Status.CLOSED_PIPE)
        _fail(Status.BAD_INPUT, str(error))


def _fail(status: Status, message: str) -> NoReturn:
    write([f"error: {message}"], sys.stderr)
    sys.exit(status)
