import sys
from decimal import Context, Decimal
from fractions import Fraction

import flint
import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from exactgame import limits, numbers
from exactgame.errors import InputError
from exactgame.numbers import approximate, describe, numeral, rational, show, unscaled


@pytest.mark.parametrize(
    ("value", "numerator", "denominator"),
    [
        (-3, -3, 1),
        (" +3 ", 3, 1),
        ("\N{MINUS SIGN}3", -3, 1),
        ("-2/6", -1, 3),
        ("1 / 3", 1, 3),
        ("0.1", 1, 10),
        ("-.5", -1, 2),
        ("5.", 5, 1),
        ("2.5e-3", 1, 400),
        ("1E+3", 1000, 1),
        (0.5, 1, 2),
        (-0.0, 0, 1),
        (1e22, 10**22, 1),
        (Decimal("0.1"), 1, 10),
        (np.uint64(2**64 - 1), 2**64 - 1, 1),
        (np.float32(0.25), 1, 4),
        (np.float64(3), 3, 1),
        (sympy.Rational(1, 3), 1, 3),
        (sympy.Float(0.5), 1, 2),
        (flint.fmpz(7), 7, 1),
        (flint.fmpq(-1, 3), -1, 3),
        (Fraction(np.int64(2**62), np.int64(3)), 2**62, 3),
    ],
)
def test_exact_input_becomes_a_fraction_of_plain_ints(value, numerator, denominator):
    number = rational(value)
    assert (type(number), type(number.numerator), type(number.denominator)) == (Fraction, int, int)
    assert number.as_integer_ratio() == (numerator, denominator)


@pytest.mark.parametrize(
    "value",
    [
        *("", ".", "-", "e5", "1e", "1/0", "1/-2", "1/2/3", "1 2/3", "1 000", "1,5", "1_0", "0x10"),
        *("nan", "inf", "1\0", "\N{ARABIC-INDIC DIGIT ONE}", "1+1", "1e10000000", "1e-10000000"),
        *(True, np.True_, None, 1j, b"1", [1], np.array([1, 2]), np.timedelta64(1, "s")),
        *(float("nan"), float("inf"), np.float32("nan"), Decimal("NaN"), Decimal("1e99999999")),
        *(sympy.pi, sympy.oo, sympy.nan, sympy.Symbol("x"), sympy.Float(10) ** 10**9),
        *(flint.arb(1), flint.nmod(1, 5), flint.fmpq_poly([1, 2]), int, Fraction),
    ],
    ids=ascii,
)
@pytest.mark.parametrize("floats", [None, "binary"])
def test_anything_else_is_refused_with_its_place(value, floats):
    with pytest.raises(InputError, match=r"^beta: "):
        rational(value, "beta", floats)


@given(st.floats(allow_nan=False, allow_infinity=False) | st.floats(-9, 9, width=16))
def test_a_float_is_taken_only_if_both_readings_agree(value):
    binary, decimal = Fraction(value), Fraction(repr(value))
    assert rational(value, floats="binary") == binary
    assert rational(value, floats="decimal") == decimal
    if binary == decimal:
        assert rational(value) == binary
    else:
        with pytest.raises(InputError, match=r'x: .*floats="decimal" or floats="binary".*string'):
            rational(value, "x")


def test_numpy_print_options_do_not_change_a_reading():
    with np.printoptions(legacy="1.13"):
        assert rational(np.float64(1 / 3), floats="decimal") == Fraction("0.3333333333333333")
        assert rational(np.float32(1 / 3), floats="decimal") == Fraction("0.33333334")


def test_an_unknown_way_to_read_floats_is_refused():
    with pytest.raises(InputError, match="floats: 'round' is unknown"):
        rational(0.1, floats="round")


@given(st.fractions())
def test_numerals_are_in_lowest_terms_and_read_back(value):
    assert numeral(value) == str(value)
    assert rational(numeral(value)) == value


@pytest.mark.parametrize("digits", [599, 600, 601, 641, 5000])
def test_long_numbers_pass_under_the_strictest_digit_limit(digits):
    before = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(640)
    try:
        value, text = Fraction(1 - 10**digits, 10**digits), f"-{'9' * digits}/1{'0' * digits}"
        assert numeral(value) == text
        assert rational(text) == rational("-0." + "9" * digits) == value
        assert sys.get_int_max_str_digits() == 640
        with pytest.raises(InputError, match="not a rational number"):
            rational([10**digits])
    finally:
        sys.set_int_max_str_digits(before)


def test_a_numeral_past_the_limit_is_refused():
    with pytest.raises(InputError, match="at most"):
        rational("1" * (limits.DIGITS + 1))


@given(st.fractions(), st.integers(-500, 500))
def test_approximations_are_correctly_rounded(value, exponent):
    value *= Fraction(10) ** exponent
    rounded = Context(prec=6).divide(value.numerator, value.denominator)
    assert Decimal(approximate(value)) == rounded


def test_only_long_numbers_get_a_decimal():
    assert show(Fraction(-1, 3)) == "-1/3"
    assert show(Fraction(100000, 300001)) == "100000/300001 (~0.333332)"


def test_a_report_rounds_only_long_fractions_and_never_to_zero():
    tiny = Fraction(1, 10**40)
    shown = map(numbers.readable, (Fraction(1, 3), tiny, 1 - tiny, 10**14 + 1))
    assert list(shown) == ["1/3", "~1.00000e-40", "~1.00000", "100000000000001"]
    with numbers.printing(digits=2):
        assert numbers.readable(tiny / 3) == "~3.3e-41"
    with numbers.printing(exact=True):
        assert numbers.brief(tiny) == f"1/{10**40}"


def test_scaling_uses_the_least_common_denominator():
    values = (Fraction(1, 4), Fraction(-5, 6), Fraction(0))
    assert numbers.scaled(values) == ([3, -10, 0], 12)
    assert numbers.unscaled([3, -10, 0], 12) == values


@pytest.mark.parametrize(
    ("read", "value", "message"),
    [
        (numbers.distribution, ["0.33", "0.33", "0.33"], "x: the weights sum to 99/100"),
        (numbers.distribution, [2, -1], r"x\[1\]: the weight -1 is negative"),
        (numbers.distribution, [], "x: the weights sum to 0"),
        (numbers.vector, "12", "x: expected a list"),
        (numbers.vector, {0: 1}, "x: expected a list"),
        (numbers.vector, {1, 2}, "x: expected a list"),
        (numbers.positive, 0, "x: must be positive"),
        (numbers.natural, -1, "x: must not be negative"),
        (numbers.natural, 1.5, "x: expected a whole number"),
        (numbers.natural, True, "x: True is not"),
    ],
)
def test_nothing_is_normalised_or_rounded(read, value, message):
    with pytest.raises(InputError, match=message):
        read(value, "x")


def test_a_long_number_is_described_by_its_size():
    assert describe(10**5000) == "~1.00000e+5000"
    assert describe(Fraction(1, 3 * 10**5000)) == "~3.33333e-5001"


@pytest.mark.parametrize("power", [1, 60, 3000])
@pytest.mark.parametrize("sign", [1, -1])
def test_unscaled_numbers_are_in_lowest_terms(power, sign):
    denominator = sign * 6**power * 35
    for numerators in ([0, 11, -14, 2**power * 5, 7**power], [denominator, -3, 0], [0], []):
        found = unscaled(iter(numerators), denominator)
        expected = [Fraction(n, denominator) for n in numerators]
        assert [x.as_integer_ratio() for x in found] == [x.as_integer_ratio() for x in expected]
        assert list(map(hash, found)) == list(map(hash, expected))
