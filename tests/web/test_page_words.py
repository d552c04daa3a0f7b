"""The page's scripts and Python agree on the page's words."""

import re

from conftest import ROOT

from make24.web.page.words import catalogue

SCRIPTS = "".join(path.read_text("utf-8") for path in (ROOT / "src/make24/web").rglob("*.js"))


def test_each_word_that_a_script_asks_for_exists():
    assert set(re.findall(r'word\(\s*"([^"]+)"', SCRIPTS)) - catalogue().keys() == set()


def test_each_word_is_used():
    """Others are looked up by a name that Python gives, such as that of an operator."""
    named = [key for key in catalogue() if re.fullmatch("[a-z]+[A-Z][A-Za-z]*", key)]
    assert [key for key in named if f'"{key}"' not in SCRIPTS] == []
