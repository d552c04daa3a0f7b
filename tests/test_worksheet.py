import re
import shlex
import subprocess
import sys
from itertools import combinations_with_replacement

import pytest
from conftest import FILES, ROOT, assert_refused
from pypdf import PdfReader

import make24
from make24.model.hands import count_hands, hand_at
from make24.worksheet.printing import printable


@pytest.fixture
def sheet(cli, tmp_path):
    """The text of each page."""

    def make(*options):
        result = cli("worksheet", "-o", "sheet.pdf", *options)
        assert result.returncode == 0, result.stderr
        return [page.extract_text() for page in PdfReader(tmp_path / "sheet.pdf").pages]

    return make


def key_of(pages):
    """The hand, target, level and answers of each entry."""
    start = next(n for n, page in enumerate(pages) if "Answer key" in page)
    text = "\n".join(page.partition("make24 worksheet")[0] for page in pages[start:])
    entries = []
    for entry in re.split(r"^\d+\.\s", text, flags=re.M)[1:]:
        head, stars, answers = re.split(r"((?:★|☆){5})", entry)
        hand = re.sub(r"(over )?\d+ ideas?|→.*", "", head, flags=re.S)
        lines = re.findall(r"([^=]+=\s*(\d+))\s", answers + "\n")
        entries.append((hand.split(), lines[0][1], stars.count("★"), [a for a, _ in lines]))
    return entries


@pytest.mark.parametrize(
    ("rules", "ops", "options"),
    [
        ("whole", "+-*/", []),
        ("whole", "+-", ["--values", "1-9", "--style", "numbers", "--paper", "letter"]),
        ("classic", "+-*/", ["--level", "5", "--count", "230"]),
        ("countdown", "+-*/", ["--count", "6"]),
        ("krypto", "+-*/", ["--count", "6"]),
    ],
)
def test_every_printed_answer_is_correct(sheet, rules, ops, options):
    entries = key_of(sheet("--seed", 1, "--rules", rules, "--ops", ops, *options))
    assert len(entries) == (int(options[-1]) if "--count" in options else 20)
    assert len({tuple(sorted(hand)) for hand, *_ in entries}) == len(entries)
    for hand, target, level, answers in entries:
        assert make24.difficulty(hand, target, rules, ops=ops).level == level
        for answer in answers:
            assert make24.check(answer.replace("\n", " "), hand, target, rules, ops=ops), answer


def test_versions_match_and_share_no_hand(sheet):
    entries = key_of(sheet("--versions", 3, "--count", 8, "--level", "2-5", "--seed", 3))
    assert [level for _, _, level, _ in entries] == [2, 2, 3, 3, 4, 4, 5, 5] * 3
    assert len({tuple(sorted(hand)) for hand, *_ in entries}) == 24


def test_the_footer_makes_the_same_sheet(sheet):
    first = sheet("--level", "2-3", "--count", 4, "-t", 12, "--title", "Tom's")
    footer = re.search(r"make24 worksheet(.*?)\(make24", first[0], re.S)[1]
    assert sheet(*shlex.split(footer)) == first


@pytest.mark.parametrize(
    ("language", "title", "word"),
    [
        ("en", '#panic("x") *a* $b$ <c> @d \\ // "e"', "Name"),
        ("zh-Hans", "三年级（2）班·口算练习", "参考答案"),
        ("zh-Hant", "臺灣國小數學：湊24學習單", "參考答案"),
        ("en", "Łódź Übung 练習", "Example"),
    ],
)
def test_a_title_is_printed_as_it_stands(sheet, language, title, word):
    pages = sheet("--count", 2, "--lang", language, "--title", title)
    assert "".join(pages[0].split()).startswith("".join(title.split()))
    assert word in "".join(pages)


def test_the_fonts_cover_our_own_words():
    for catalogue in ROOT.glob("src/make24/locale/*/*/*.po"):
        assert printable(catalogue.read_text(encoding="utf-8"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16", "big5"])
def test_own_hands(sheet, tmp_path, encoding):
    text = "第一周 24點\r\n3，3，8，8\r\n\r\nA 5 5 5 # hard\r\n1 2 3 → 7\r\n"
    (tmp_path / "mine.txt").write_text(text, encoding=encoding, newline="")
    entries = key_of(sheet("--hands", "mine.txt", "--rules", "classic"))
    assert [" ".join(hand) for hand, *_ in entries] == ["3 3 8 8", "1 5 5 5", "1 2 3"]
    for hand, target, _, answers in entries:
        assert make24.check(answers[0].replace("\n", " "), hand, target)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ((FILES / "hands-numbered.txt").read_text(), "3 3 4 8→24,1 2 3 12→24"),
        ((FILES / "hands-with-targets.csv").read_text(), "3 3 4 8→24,2 5 10→20"),
        ((FILES / "hands-in-columns.csv").read_text(), "3 3 4 8→24"),
        ("1.3 3 4 8\n2.1 2 3 12\n", "3 3 4 8→24,1 2 3 12→24"),
        ("1、3 3 4 8\n第2题：1、2、3、12\n", "3 3 4 8→24,1 2 3 12→24"),
        ("cards\n3,3,4,8\n2 5 10,20\n", "3 3 4 8→24,2 5 10→20"),
        ("1 2 3 4\n2 3 4 5\n", "1 2 3 4→24,2 3 4 5→24"),
    ],
)
def test_lists_and_tables_of_hands(sheet, tmp_path, content, expected):
    (tmp_path / "mine.csv").write_text(content, encoding="utf-8")
    entries = key_of(sheet("--hands", "mine.csv"))
    assert ",".join(f"{' '.join(hand)}→{target}" for hand, target, *_ in entries) == expected


@pytest.mark.parametrize("name", ["set.jsonl", "set.csv", "set.parquet"])
def test_a_dataset_makes_a_sheet(sheet, cli, name):
    cli("generate", "-o", name, "--count", 3, "--rules", "countdown", "--seed", 1)
    assert [len(hand) for hand, *_ in key_of(sheet("--hands", name))] == [6, 6, 6]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--count", 1347], "1346"),
        (["--count", 600, "--values", "1-10", "--rules", "classic"], "566"),
        (["--count", 10**9], "at most"),
        (["--title", "Week 1 🎉"], "🎉"),
        (["--level", "0-9"], "1 to 5"),
        (["--hands", "mine.txt"], "Line 2"),
        (["--hands", FILES / "hands-mistyped.txt"], "Line 1"),
    ],
)
def test_a_failed_run_leaves_the_old_file(cli, tmp_path, options, cause):
    (tmp_path / "mine.txt").write_text("1 2 3 4\n3 3 8 8\n")
    (tmp_path / "old.pdf").write_text("last week")
    assert_refused(cli("worksheet", "-o", "old.pdf", *options), cause)
    assert (tmp_path / "old.pdf").read_text() == "last week"
    assert len(list(tmp_path.iterdir())) == 2


def test_a_missing_extra_gives_the_install_command(tmp_path):
    script = "import sys, make24.cli; sys.modules['typst'] = None; make24.cli.main()"
    command = [sys.executable, "-c", script, "worksheet", "-o", tmp_path / "a.pdf", "--lang", "en"]
    assert_refused(subprocess.run(command, capture_output=True, text=True), "make24[pdf]")


def test_hands_are_numbered_without_gaps():
    values = range(-2, 5)
    numbered = [hand_at(index, values, 3) for index in range(count_hands(values, 3))]
    assert sorted(numbered) == list(combinations_with_replacement(values, 3))
