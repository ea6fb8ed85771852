"""The working precision of Arb's interval arithmetic."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock

# python-flint keeps one precision for the whole process. Blocks that overlap in two threads would
# each restore what the other had set, so they take turns.
_TURN = RLock()


@contextmanager
def working_precision(bits: int) -> Iterator[None]:
    """Inside, Arb computes with this many bits. The caller's precision is left as it was."""
    from flint import ctx

    with _TURN, ctx.workprec(bits):
        yield
