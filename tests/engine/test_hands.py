import json
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from make24 import InputError
from make24.engine.notation.hands import read_hand
from make24.engine.notation.puzzles import read_range

LINES = (
    (Path(__file__).parent.parent / "cases/hands.jsonl").read_text(encoding="utf-8").splitlines()
)
CASES = [(case["typed"], case["numbers"]) for case in map(json.loads, LINES)] + [
    ("\ufeff3 3 8 8\r\n", "3 3 8 8"),
    ("(3; 3; 8; 8)", "3 3 8 8"),
    ("【３，３，８，８】。", "3 3 8 8"),
    ("♠️A♥️10♦️Q♣️7", "1 10 12 7"),
    ("AhTdQs7c", "1 10 12 7"),
    ("ＡＪＱＫ", "1 11 12 13"),
    ("三 三 八 十二", "3 3 8 12"),
    ("25,50,75,100", "25 50 75 100"),
    ("½ -.5 +3 4.0", "1/2 -1/2 3 4"),
    ("1000 2", "1000 2"),
    ("3½ 1 -2¼", "7/2 1 -9/4"),
    ("1 1/2, 3, 4，2 2/3", "3/2 3 4 8/3"),
    ("1 1/2 3 4", "1 1/2 3 4"),
    (["1 1/2", 2], "3/2 2"),
    (["4878"], "4878"),
    ([Fraction(6, 3), "K", Decimal("0.1"), 0.25, 8.0], "2 13 1/10 1/4 8"),
    ("9" * 100, "9" * 100),
    ("1 " * 100, "1 " * 100),
    *[
        (bad, None)
        for bad in (
            "1,000 2 3", "1,500 2 3", "0,5 2 3", "2² 3", "3½½ 1", "1 1/2, 3 4",
            "3-3-8-8", "1 / 2", "inf 1",
            "1" + "0" * 100, "9" * 5000, "1 " * 101, "1e-999 1", "1_0 2", None, 7, b"3388",
            [], [True], [None], [[1]], [1 / 3], [float("nan")], [10**100], [10**5000], {1: 2},
        )
    ],
]  # fmt: skip


@pytest.mark.parametrize(("typed", "numbers"), CASES, ids=range(len(CASES)))
def test_hands_as_typed(typed, numbers):
    if numbers is None:
        with pytest.raises(InputError, match=r"\A.{10,200}\Z"):
            read_hand(typed)
    else:
        expected = numbers.split() if isinstance(numbers, str) else numbers
        assert [str(number) for number in read_hand(typed)] == expected


@settings(max_examples=500)
@given(st.text() | st.text("0123456789 ,./-e+AJQKTsh♠½²٣"))
def test_any_text_is_read_or_refused(text):
    try:
        numbers = read_hand(text)
    except InputError as error:
        assert "\n" not in str(error)
    else:
        assert all(type(number) in (int, Fraction) for number in numbers)


def test_ranges():
    assert [read_range(text) for text in ("1-13", "-5--1", "１～３", "7")] == [
        range(1, 14), range(-5, 0), range(1, 4), range(7, 8),
    ]  # fmt: skip
    for text in ("9-1", "a-b", "1.5-3", "1-99999999999"):
        with pytest.raises(InputError):
            read_range(text)
