"""Exit statuses."""

from enum import IntEnum


class Status(IntEnum):
    OK = 0
    REFUTED = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    # As a shell reports death by SIGINT and SIGPIPE. Neither may be taken for a verdict.
    INTERRUPTED = 130
    CLOSED_PIPE = 141
