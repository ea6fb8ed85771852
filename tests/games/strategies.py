"""Plain lists of entries from any strategy, for inputs that are not yet a game."""

from hypothesis import strategies as st


def tables(entries, shape=None):
    shapes = st.just(shape) if shape else st.tuples(st.integers(1, 5), st.integers(1, 4))
    return shapes.flatmap(
        lambda size: st.lists(
            st.lists(entries, min_size=size[1], max_size=size[1]),
            min_size=size[0],
            max_size=size[0],
        )
    )


def payoffs(U, belief):
    return [sum(x * weight for x, weight in zip(row, belief, strict=True)) for row in U]
