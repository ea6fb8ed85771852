"""Each fast route beside the same job with the route switched off.

A module of this package lists its `ROUTES`. `python -m benchmarks.routes [MODULE...]` times them.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, NamedTuple


class Route(NamedTuple):
    """`prepare` builds the input and returns the job, whose answer must not depend on the route.

    `off` gives a context without the route, such as a `mock.patch` of its threshold.
    """

    name: str
    work: str
    prepare: Callable[[], Callable[[], Any]]
    off: Callable[[], AbstractContextManager[Any]]
