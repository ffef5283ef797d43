import pytest
from hypothesis import given
from hypothesis import strategies as st

from bartgraphsumm_english.numbers import numbers_in


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("It cost $2,400,000, or 2.4 million, or £3bn, or $1 trillion.", [2_400_000, 2_400_000, 3 * 10**9, 10**12]),
        ("Twenty-one came, then twenty five, then two hundred and fifty.", [21, 25, 250]),
        ("A dozen, two dozen, a hundred thousand and half a million.", [12, 24, 100_000, 500_000]),
        ("Between two hundred and three hundred came.", [200, 300]),
        ("Twenty five-year-olds met a twenty-five-year-old.", [20, 5, 25]),
        ("At 3 p.m., 15:00, 12 am or 12pm, but not in 2:03:59.", [15, 15, 0, 12, 2, 3, 59]),
        ("It was the 21st storm in 5 months.", [21, 5]),
        ("Hundreds of tenants saw the first B52 in a second, and someone often won.", []),
    ],
)
def test_a_number_has_one_value_in_digits_and_in_words(text, values):
    assert [number.value for number in numbers_in(text)] == values


def test_a_number_knows_what_it_measures_and_how_exactly():
    numbers = numbers_in("On May 4, 2019, Arden, 54, lost about $30, or 5%, to a six-year-old.")
    assert [number.unit for number in numbers] == ["count", "year", "age", "money", "percent", "age"]
    assert [number.text for number in numbers if number.is_approximate] == ["30"]


def test_a_minus_sign_is_told_from_a_hyphen():
    numbers = numbers_in("It was -4, −3.5, minus two or -$5 in weeks 6-7, when they won 2 -1.")
    assert [number.symbols for number in numbers] == ["-", "-", "-", "-$", "", "", "", ""]


@given(
    st.lists(st.sampled_from([*" -,.1٣", "a", "half", "hundred", "and", "Six", "ſix", "forty", "m", "K"])).map("".join)
)
def test_each_number_stands_at_its_offsets(text):
    assert all(text[number.start : number.end] == number.text for number in numbers_in(text))
