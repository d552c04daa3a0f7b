"""The words that make24 reads stand in one table for each language."""

import re
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest

import make24
from make24.engine.vocabulary import TABLES, VOCABULARY
from make24.engine.vocabulary.table import Vocabulary
from make24.grading.columns.headings import read_heading

SOURCE = Path(make24.__file__).parent
CHINESE = re.compile("[\u3400-\u9fff]+")
NAMES_OF_LANGUAGES = {"简体中文", "繁體中文", "日本語"}
WITH_GROUPS = {"nth_question", "named_version", "lack"}

FRENCH = """
from make24.engine import vocabulary
from make24.engine.vocabulary.table import Vocabulary, merged

french = Vocabulary(denial="pas de solution", name_heading="^nom$", question_word="exercice")
vocabulary.VOCABULARY = merged([*vocabulary.TABLES, french])

import make24
from make24.grading.columns.headings import read_headings

headings = read_headings(("Date", "Nom", "Exercice 2"))
print(make24.check("Pas de solution.", "1 1 1 1").reason)
print(headings.of_kind("name"), headings.questions[0][1].number)
"""


def test_no_chinese_stands_outside_the_vocabulary():
    found = {
        path.relative_to(SOURCE).as_posix()
        for path in SOURCE.rglob("*.py")
        if set(CHINESE.findall(path.read_text(encoding="utf-8"))) - NAMES_OF_LANGUAGES
    }
    assert found == {"engine/vocabulary/chinese.py"}


def test_every_field_has_words_in_some_language():
    """An empty pattern would match everywhere."""
    assert [name for name in Vocabulary._fields if not any(getattr(t, name) for t in TABLES)] == []


def test_patterns_capture_only_where_their_readers_expect_it():
    patterns = {name: each for name, each in VOCABULARY._asdict().items() if isinstance(each, str)}
    assert {name for name, each in patterns.items() if re.compile(each).groups} == WITH_GROUPS


def test_one_more_table_is_enough_to_read_another_language():
    run = subprocess.run([sys.executable, "-c", FRENCH], capture_output=True, text=True, check=True)
    assert run.stdout.splitlines() == ["correct", "['Nom'] 2"]


@pytest.mark.parametrize(
    ("count", "number"),
    [("三", 3), ("十", 10), ("十二", 12), ("二十", 20), ("二十一", 21), ("二一", 21), ("一二", 12)],
)
def test_a_question_numbered_in_words(count, number):
    assert read_heading(f"第{count}题").number == number


def test_every_count_that_a_heading_can_hold_has_a_value():
    runs = ("".join(run) for n in (1, 2, 3) for run in product("一二三四五六七八九十", repeat=n))
    matched = {run for run in runs if re.fullmatch(VOCABULARY.nth_question, f"第{run}题")}
    assert matched == VOCABULARY.counts.keys()
