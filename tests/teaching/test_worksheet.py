import csv
import re
import shlex
import subprocess
import sys
from fractions import Fraction
from itertools import combinations_with_replacement

import oracle
import pytest
from conftest import FILES, ROOT, assert_refused
from fontTools.ttLib import TTFont
from pypdf import PdfReader

import make24
from make24.engine.dealing.numbering import count_hands, hand_at
from make24.teaching.paper.characters import FONTS, covered, printable


@pytest.fixture
def sheet(cli, tmp_path):
    """The text of each page."""

    def make(*options):
        result = cli("worksheet", "-o", "sheet.pdf", *options)
        assert result.returncode == 0, result.stderr
        return [page.extract_text() for page in PdfReader(tmp_path / "sheet.pdf").pages]

    return make


def attached(path):
    (content,) = PdfReader(path).attachments["make24-questions.csv"]
    return list(csv.DictReader(content.decode().splitlines()))


@pytest.fixture
def questions(sheet, tmp_path):
    def make(*options):
        sheet("--seed", 1, *options)
        return attached(tmp_path / "sheet.pdf")

    return make


def hands_of(rows):
    return [tuple(sorted(map(Fraction, row["cards"].split()))) for row in rows]


def key_of(pages):
    """The hand, target, level and answers of each entry."""
    start = next(n for n, page in enumerate(pages) if "Answer key" in page)
    text = "\n".join(page.partition("make24 worksheet")[0] for page in pages[start:])
    entries = []
    for entry in re.split(r"^\d+\.\s", text, flags=re.M)[1:]:
        head, stars, answers = re.split(r"((?:★|☆){5})", entry)
        hand = re.sub(r"(\d+ of )?\d+ ideas?(, and more)?|→.*", "", head, flags=re.S)
        lines = re.findall(r":([^=:]+=\s*(\d+))\s", answers + "\n")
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


@pytest.mark.parametrize(
    "options",
    [
        ["--level", "2-3", "-t", 12, "--title", "Tom's $5 " * 10, "--ops", "+-*", "--in-order"],
        ["--targets", "5-9", "--decoys", 1, "--versions", 2, "--allow", "negate", "--faces", 10],
        ["--rules", "countdown", "--large", 0, "--must-use", "x", "--no-stars", "--duplex"],
        ["--deck", "decimals", "--style", "cutouts"],
        ["--hands", "mine.txt", "--versions", 3],
        ["--exclude", "mine.txt", "--values", "1-4"],
    ],
)
def test_the_footer_makes_the_same_sheet(sheet, cli, tmp_path, options):
    (tmp_path / "mine.txt").write_text("1 2 3 4\n4 6\n")
    footer = re.search(r"make24 (worksheet.*)", "".join(sheet("--count", 2, *options)))[1]
    (tmp_path / "mine.txt").unlink()
    assert cli(*shlex.split(footer)).returncode == 0
    assert attached(tmp_path / "copy.pdf") == attached(tmp_path / "sheet.pdf")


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
    glyphs = {
        chr(code) for path in FONTS.glob("*-Regular.*") for code in TTFont(path).getBestCmap()
    }
    assert covered() == set(filter(str.isprintable, glyphs))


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
        (["--must-use", "/", "--ops", "+-"], "do not allow"),
        (["--must-use", "luck"], "luck"),
        (["--decoys", 20], "At least one"),
        (["--decoys", 1, "--rules", "fours"], "proved"),
        (["--hand", "4444", "--count", 3], "--count"),
        (["--targets", "1-9", "-t", 5], "--target"),
        (["--exclude", "old.pdf"], "would be lost"),
        (["--questions", "list.doc"], ".csv"),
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


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "jsonl", "parquet"])
def test_a_sheet_is_printed_again_from_its_record(sheet, questions, tmp_path, suffix):
    options = "--versions", 2, "--count", 4, "--decoys", 1, "--ops", "+-", "--targets", "1-9"
    first = questions(*options, "--questions", f"list.{suffix}")
    assert [row["version"] + row["question"] for row in first][3:5] == ["A4", "B1"]
    assert list(first[0]) == ["version", "question", "cards", "target", "rules", "ops", "format"]
    (tmp_path / "sheet.pdf").rename(tmp_path / "first.pdf")
    assert questions("--hands", "first.pdf") == questions("--hands", f"list.{suffix}") == first


def test_a_question_list_of_format_1_opens_and_a_later_one_is_refused(questions, cli, tmp_path):
    text = "version,question,cards,target,rules,allow,format\nA,1,1 1 1 1,24,classic,factorial,1\n"
    (tmp_path / "list.csv").write_text(text)
    assert questions("--hands", "list.csv") == list(csv.DictReader(text.splitlines()))
    (tmp_path / "list.csv").write_text(text.replace(",1\n", ",2\n"))
    assert_refused(cli("worksheet", "-o", "a.pdf", "--hands", "list.csv"), "newer")


def test_earlier_hands_are_left_out(questions, tmp_path):
    first = questions("--values", "1-5", "--questions", "1.xlsx")
    second = questions("--values", "1-5", "--count", 10, "--exclude", "1.xlsx")
    (tmp_path / "sheet.pdf").rename(tmp_path / "2.pdf")
    third = questions("--values", "1-5", "--exclude", "1.xlsx", "--exclude", "2.pdf")
    assert len(set(hands_of(first + second + third))) == 50


@pytest.mark.parametrize(("signs", "others"), [("÷", ["+-*"]), ("x -", ["+-/", "+*/"])])
def test_hands_that_need_an_operator(questions, signs, others):
    for hand in hands_of(questions("--must-use", signs, "--rules", "classic")):
        assert 24 in oracle.values(hand)
        assert not any(make24.solve(hand, ops=ops) for ops in others)


def test_hands_that_need_a_technique(questions):
    for hand in hands_of(questions("--must-use", "fraction", "--count", 5)):
        assert make24.solve(hand) and not make24.solve(hand, rules="whole")
    for hand in hands_of(questions("--must-use", "cancel", "--count", 5)):
        assert make24.difficulty(hand, rules="whole").technique == "cancel"


def test_decoys_have_no_solution_and_do_not_show(sheet, tmp_path):
    pages = sheet("--decoys", 4, "--versions", 2, "--rules", "classic")
    hands = hands_of(attached(tmp_path / "sheet.pdf"))
    assert [sum(24 not in oracle.values(h) for h in hands[n : n + 20]) for n in (0, 20)] == [4, 4]
    assert len(re.findall("★[★☆]{4}", pages[0] + pages[1])) == 20
    assert "★" not in "".join(sheet("--no-stars"))


def test_a_version_for_each_of_sixty_pupils(cli, tmp_path):
    result = cli("worksheet", "-o", "a.pdf", "--versions", 60, "--count", 3, "--values", "1-6")
    rows = attached(tmp_path / "a.pdf")
    assert ("several versions" in result.stderr, rows[-1]["version"]) == (True, "BH")
    assert all(len(set(hands_of(rows[n : n + 3]))) == 3 for n in range(0, 180, 3))


def test_one_hand_against_a_range(sheet, tmp_path):
    pages = sheet("--hand", "1 2 3 4", "--targets", "1-100")
    assert [int(row["target"]) for row in attached(tmp_path / "sheet.pdf")] == list(range(1, 101))
    keys = [page for page in pages if "Answer key" in page]
    found = re.findall(r"\d+\. ([^=.]*) = (\d+)", "\n".join(keys))
    assert {int(target) for _, target in found} == set(range(1, 101)) & oracle.values((1, 2, 3, 4))
    assert all(make24.check(answer, "1234", target) for answer, target in found)
    assert (len(keys), keys[-1]) == (2, pages[-1])


def test_two_sided_printing_keeps_each_part_apart(sheet):
    pages = sheet("--versions", 2, "--count", 5, "--duplex")
    assert ["Version" in page for page in pages] == [True, False] * 3 + [True]


def test_each_cutout_has_its_answer_behind_it(sheet, tmp_path):
    sheet("--style", "cutouts", "--count", 3)
    front, back = ({}, {})
    for page, places in zip(
        PdfReader(tmp_path / "sheet.pdf").pages[:2], (front, back), strict=True
    ):

        def note(text, matrix, *_rest, places=places):
            if re.fullmatch(r"\d\.", text.strip()):
                places[text.strip()] = matrix[4] > 280, round(matrix[5])

        page.extract_text(visitor_text=note)
    assert len(set(front.values())) == 3
    assert back == {number: (not right, height) for number, (right, height) in front.items()}


@pytest.mark.parametrize("options", [["countdown", "--seed", 528949290], ["krypto"], ["fours"]])
def test_the_example_makes_none_of_the_targets(sheet, tmp_path, options):
    made = re.search(r"Example.*?= (\d+)", sheet("--rules", *options)[0], re.S)[1]
    assert made not in [row["target"] for row in attached(tmp_path / "sheet.pdf")]


def test_an_addition_sheet(sheet, tmp_path):
    assert "zero" not in sheet("--ops", "+", "--targets", "10-30")[0]
    assert len({row["target"] for row in attached(tmp_path / "sheet.pdf")}) > 5


def test_a_missing_extra_gives_the_install_command(tmp_path):
    script = "import sys, make24.cli; sys.modules['typst'] = None; make24.cli.main()"
    command = [sys.executable, "-c", script, "worksheet", "-o", tmp_path / "a.pdf", "--lang", "en"]
    assert_refused(subprocess.run(command, capture_output=True, text=True), "make24[pdf]")


def test_hands_are_numbered_without_gaps():
    values = range(-2, 5)
    numbered = [hand_at(index, values, 3) for index in range(count_hands(values, 3))]
    assert sorted(numbered) == list(combinations_with_replacement(values, 3))
    wide = range(10**6)
    assert hand_at(count_hands(wide, 9) - 2, wide, 9) == (999_998, *[999_999] * 8)
