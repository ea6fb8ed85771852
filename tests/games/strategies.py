"""Small tables and mixed strategies, with many ties."""

from fractions import Fraction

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


def mixtures(size):
    weights = st.lists(st.sampled_from([0, 0, 1, 2]), min_size=size, max_size=size).filter(any)
    return weights.map(lambda drawn: [Fraction(weight, sum(drawn)) for weight in drawn])


def payoffs(U, belief):
    return [sum(x * weight for x, weight in zip(row, belief, strict=True)) for row in U]
