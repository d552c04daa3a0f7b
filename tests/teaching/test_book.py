"""The class book on the command line."""

import json
import subprocess
from datetime import date, timedelta

import pytest
from conftest import ENVIRONMENT, MAKE24, ROOT
from handing_in import WEEK_2, hand_in
from openpyxl import load_workbook
from pypdf import PdfReader

import make24
from make24.teaching.book.dates import read_date

BOOKS, LISTS = ROOT / "tests/cases/books", ROOT / "tests/cases/rosters"
STORED = ROOT / "tests/cases/book-1.json"
WEEK_1 = ("--worksheet", BOOKS / "week1.csv")


@pytest.fixture
def grade(cli, tmp_path):
    def run(*links, more=()):
        (tmp_path / "chat.txt").write_text("\n".join(links))
        return cli("grade", "chat.txt", "--book", "3a.json", *more)

    return run


@pytest.fixture
def add(cli, tmp_path):
    """Adds a case, or else the text of a file. A refusal must leave the book as it was."""

    def run(name, *more, status=0):
        path, book = BOOKS / name, tmp_path / "3a.json"
        if "\n" in name:
            (path := tmp_path / "typed.csv").write_text(name)
        before = book.exists() and book.read_bytes()
        result = cli("grade", path, "--book", book, *more)
        assert result.returncode == status, result.stderr
        assert status == 0 or before == (book.exists() and book.read_bytes())
        return result

    return run


@pytest.fixture
def set_list(cli, tmp_path):
    def run(text, book="3a.json"):
        (tmp_path / "list.csv").write_text(text)
        return cli("book", book, "--list", "list.csv")

    return run


def report(cli, book="3a.json"):
    return json.loads(cli("book", book, "--json").stdout)


def marks(cli, book="3a.json"):
    pupils = report(cli, book)["pupils"]
    return {p["name"]: [s and (s["correct"], s["total"]) for s in p["scores"]] for p in pupils}


def waiting(cli):
    return [each["name"] for each in report(cli)["waiting"]]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ("one-answer-twice", {"Ann": [(3, 4)], "Bob": [(1, 1)]}),
        ("class-retyped", {"Ann": [(2, 2)]}),
        ("newest-first", {"Ann": [(2, 2)]}),
        (
            "same-name-1 same-name-2",
            {"Wei Li (17)": [(2, 2), None], "Bob": [(1, 2), (1, 2)], "Wei Li (28)": [None, (0, 2)]},
        ),
        (
            "same-name-no-id same-name-no-id",
            {"Wei Li": [(2, 2)], "Wei Li (2)": [(0, 2)], "An Na": [(1, 2)], "Anna": [(1, 2)]},
        ),
        (
            "same-answers-3a same-answers-3b",
            {"Ann (3A)": [(2, 2)], "Bob": [(1, 2)], "Ann (3B)": [(2, 2)], "Cy": [(1, 2)]},
        ),
        ("week1-answers empty-row", {"Ann": [(4, 4)], "Bob": [(4, 4)], "Cy": [(1, 4)]}),
        ("french-form", {"Zoé": [(2, 4)], "Noé": [(0, 4)]}),
    ],
)
def test_each_mark_goes_to_its_pupil(cli, add, files, expected):
    for name in files.split():
        add(f"{name}.csv", *(WEEK_1 if "Q1" in (BOOKS / f"{name}.csv").read_text() else ()))
    assert (marks(cli), waiting(cli)) == (expected, [])


def test_a_retest_is_a_lesson_of_its_own(cli, add):
    add("retest-january.csv", "--date", date.today() - timedelta(30))
    assert "--lesson" in add("retest-february.csv", status=2).stderr
    add("Name,1 2 3 4,3 3 8 8\nCy,1*2*3*4,")
    add("retest-february.csv", "--date", date.today())
    assert marks(cli) == {"Ann": [(0, 2), (2, 2)], "Bob": [(1, 2), (2, 2)], "Cy": [(1, 2), None]}
    assert "Several lessons" in add("Name,1 2 3 4,3 3 8 8\nDee,1*2*3*4,", status=2).stderr


def test_other_rules_correct_a_lesson_and_never_double_it(cli, add):
    add("Name,1 2 3 4,3 3 8 8\nAnn,1*2*3*4,8/(3-8/3)\nBob,1*2*3*4,", "--rules", "whole")
    assert "--lesson" in add("other-rules.csv", status=2).stderr
    add("other-rules.csv", "--lesson", "1")
    assert marks(cli) == {"Ann": [(2, 2)], "Bob": [(1, 2)]}
    add("other-rules.csv", "--lesson", "1", "--rules", "whole")
    assert marks(cli) == {"Ann": [(1, 2)], "Bob": [(1, 2)]}
    add("Name,1 2 3 4,3 3 8 8\nAnn,,\nBob,1+2+3+4,", "--lesson", "1", "--rules", "whole")
    assert marks(cli) == {"Ann": [(1, 2)], "Bob": [(0, 2)]}
    assert "none of these hands" in add("same-name-2.csv", "--lesson", "1", status=2).stderr
    assert "no lesson" in add("same-name-2.csv", "--lesson", "2", status=2).stderr


def test_some_of_a_lessons_hands_need_the_teachers_word(cli, add):
    add("on-time.csv")
    assert "--lesson" in add("late.csv", status=2).stderr
    add("late.csv", "--lesson", "1")
    assert marks(cli)["Cy"] == [(2, 2)]


def test_the_wrong_worksheet_and_a_doubt_change_nothing(cli, add):
    add("week1-answers.csv", *WEEK_1)
    add("week2-answers.csv", *WEEK_1, status=2)
    add("week2-answers.csv", "--lesson", "1", status=2)
    assert "--lesson" in add("Name,Q1,Q2,Q3,Q4\nCy,huh,what,eh,", *WEEK_1, status=2).stderr
    assert "--lesson" in add("empty-row.csv", status=2).stderr
    add("empty-row.csv", "--lesson", "1")
    assert marks(cli) == {"Ann": [(4, 4)], "Bob": [(4, 4)], "Cy": [(1, 4)]}


def test_each_set_goes_to_its_own_lesson(cli, grade):
    grade(hand_in("Mei", 1, WEEK_2), more=["--date", "2027/1/19"])
    grade(hand_in("mei", 2), more=["--date", "2027-01-12"])
    assert "another set" not in grade(hand_in("Ben", 3, WEEK_2), hand_in("mei", 2)).stderr
    assert [each["title"] for each in report(cli)["lessons"]] == ["Week 1", "Week 2"]
    assert marks(cli) == {"Mei": [(2, 2), (1, 3)], "Ben": [None, (3, 3)]}


@pytest.mark.parametrize("order", [1, -1])
def test_the_best_paper_counts_only_in_a_book(cli, grade, order):
    run = grade(*[hand_in("Mei", 2, hints=1), hand_in("Mei", 2), hand_in("Mei", 0)][::order])
    assert run.stdout.startswith("2 of 2")
    assert [(p["scores"][0]["correct"], p["hinted"]) for p in report(cli)["pupils"]] == [(2, [0])]
    assert cli("grade", "chat.txt").stdout.startswith("4 of 6")


def test_a_file_and_hand_ins_of_one_sheet_are_one_lesson(cli, grade, add):
    grade(hand_in("Mei", 1))
    add("name,cards,answer\nAnn,6 6 6 6,6+6+6+6\nAnn,4 3 2 1,\n")
    assert marks(cli) == {"Mei": [(1, 2)], "Ann": [(1, 2)]}


def test_a_name_matches_the_list_where_just_one_pupil_fits(cli, grade):
    cli("book", "3a.json", "--list", LISTS / "last-first.txt")
    grade(*(hand_in(name, 1) for name in ("Tess Okoro", "Niamh O’Dea", "jose pena", "Tess")))
    assert (list(marks(cli).values()), waiting(cli)) == ([[(1, 2)]] * 3, ["Tess"])


@pytest.mark.parametrize(
    ("listed", "row", "pupil"),
    [
        ("Anna,1\nAn Na,2", "an na,", "An Na"),
        ("Anna,1\nAn Na,2", "Ann a,", None),
        ("Hà,1\nHạ,2", "Ha,", None),
        ("Hà,1\nBo,2", "Hạ,", None),
        ("Wei Li,17\nWei Li,28", "Wei Li,028", "Wei Li (28)"),
        ("Wei Li,17\nWei Li,28", "Wei Li,", None),
        ("Ann,17\nBob,28", "Bob,17", None),
        ("Ann,17\nBob,28", "Zed,17", None),
        ("Tess Okoro,17\nBob,28", "Tess,17", "Tess Okoro"),
    ],
)
def test_what_is_not_certain_waits(cli, add, set_list, listed, row, pupil):
    set_list(f"Name,Student ID\n{listed}")
    add(f"Name,Student ID,1 2 3 4\n{row},1*2*3*4")
    assert [name for name, scores in marks(cli).items() if scores[0]] == ([pupil] if pupil else [])
    assert len(waiting(cli)) == (not pupil)


def test_two_rows_never_share_one_pupil_of_the_list(cli, add, set_list):
    set_list("Ann\nBob")
    add("Name,Class,1 2 3 4\nAnn,3A,1*2*3*4\nAnn,3B,1+2+3+4\nBob,,1*2*3*4\nBob,,1+2+3+4")
    assert (marks(cli), len(waiting(cli))) == ({"Ann": [None], "Bob": [None]}, 4)
    cli("book", "3a.json", "--place", "1", "ann")
    set_list("Ann\nBob\nCy")
    assert (marks(cli)["Ann"], waiting(cli)) == ([(1, 1)], ["Ann", "Bob", "Bob"])


def test_another_classes_file_is_not_taken_for_this_ones(add, set_list):
    set_list("Mia\nAnn\nBob")
    rows = "".join(f"\n{name},1*2*3*4" for name in ("Mia", "Cy", "Dee", "Eve"))
    assert "right class" in add(f"Name,1 2 3 4{rows}", status=2).stderr


def test_to_choose_a_lesson_gives_no_strangers_mark_to_a_namesake(cli, add, set_list):
    set_list("Mia\nAnn\nBob")
    add("Name,1 2 3 4\nMia,1*2*3*4")
    rows = "".join(f"\n{name},1+2+3+4" for name in ("Mia", "Cy", "Dee", "Eve"))
    add(f"Name,1 2 3 4{rows}", "--lesson", 1)
    set_list("Mia\nAnn\nBob")
    assert (marks(cli)["Mia"], waiting(cli)) == ([(1, 1)], ["Mia", "Cy", "Dee", "Eve"])


@pytest.mark.parametrize(
    "renumbered", ["1,何苗\n2,林小禾\n3,张伟\n4,张伟", "1,林小禾\n2,何苗\n3,张伟\n4,张伟"]
)
def test_new_numbers_swap_no_namesakes(cli, add, set_list, renumbered):
    set_list("学号,姓名\n1,林小禾\n2,张伟\n3,张伟")
    add("学号,姓名,1 2 3 4\n2,张伟,1*2*3*4")
    before = report(cli)
    assert "which" in set_list(f"学号,姓名\n{renumbered}").stderr and report(cli) == before
    assert set_list("学号,姓名\n1,林小禾\n3,张伟\n2,张伟\n4,张伟").returncode == 0
    assert [p["id"] for p in report(cli)["pupils"] if p["scores"][0]] == ["2"]


@pytest.mark.parametrize(
    ("before", "after"), [("Ann Bob Zoe Zoe", "Ann Zoe Zoe"), ("Ann Mia Mia Tom", "Ann Mia Tom")]
)
def test_a_list_that_closes_a_gap_does_not_say_which_namesake_is_which(set_list, before, after):
    def numbered(names):
        return "ID,Name" + "".join(f"\n{n},{name}" for n, name in enumerate(names.split(), 1))

    set_list(numbered(before))
    assert "which" in set_list(numbered(after)).stderr


def test_one_of_two_namesakes_is_renamed_beside_her_id(cli, add, set_list):
    set_list("ID,Name\n1,Wei Li\n2,Wei Li")
    add("Student ID,Name,1 2 3 4\n1,Wei Li,1*2*3*4")
    set_list("ID,Name\n1,Wei Lin\n2,Wei Li")
    assert marks(cli) == {"Wei Lin": [(1, 1)], "Wei Li": [None]}


def test_absent_strangers_are_strangers_too(cli, add, set_list):
    set_list("Mia\nAnn\nBob")
    add("Name,Score\nMia,3", *WEEK_1)
    add("Name,Score\nMia,0\nCy,1\nDee,1\nEve,absent\nFay,absent", "--lesson", 1)
    assert marks(cli)["Mia"] == [(3, 4)]


def test_a_file_of_totals_says_who_was_absent(add, set_list):
    set_list("Ann\nBob\nCy\nDi")
    add("Name,Score\nDi,2", *WEEK_1)
    said = add("Name,Score\nAnn,3\nBob,not handed in\nCy,absent\nDi,absent", *WEEK_1).stderr
    assert "Absent: Cy." in said and "Missing: Bob." in said


def test_a_pupil_joins_leaves_and_is_renamed(cli, add, set_list, tmp_path):
    set_list("Name,ID\nAnn Lea,17\nBob,28")
    add("Name,1 2 3 4\nAnn Lea,1*2*3*4\nBob,1*2*3*4\nZed,1*2*3*4")
    said = set_list("Name,ID\nAnn Lee,17\nCy,30\nZed,31").stderr
    assert all(each in said for each in ("3a:", "Ann Lea → Ann Lee", "Leaving the class: Bob"))
    assert "Missing: Cy, Zed." in add("Name,6 6 6 6\nAnn Lea,6+6+6+6").stderr
    assert "Missing" not in add("Name,1 2 3 4\nAnn Lee,4*3*2*1").stderr
    assert [(p["name"], p["id"], p["has_left"]) for p in report(cli)["pupils"]] == [
        ("Ann Lee", "17", False), ("Cy", "30", False), ("Zed", "31", False), ("Bob", "28", True),
    ]  # fmt: skip
    assert marks(cli)["Ann Lee"] == [(1, 1), (1, 1)] and marks(cli)["Zed"] == [(1, 1), None]
    cli("book", "3a.json", "-o", "r.pdf")
    assert len(PdfReader(tmp_path / "r.pdf").pages) == 3


def test_a_list_that_is_numbered_afresh_moves_no_mark(cli, add, set_list):
    set_list("姓名,学号\n林小禾,1\n周子墨,2")
    add("Name,1 2 3 4\n林小禾,1*2*3*4\n周子墨,1+2+3+4")
    set_list("姓名,学号\n何苗,1\n林小禾,2\n周子墨,3")
    assert marks(cli) == {"何苗": [None], "林小禾": [(1, 1)], "周子墨": [(0, 1)]}


def test_a_name_that_split_a_term_is_joined_again(cli, add, set_list):
    set_list("Bobb\nAnn")
    add("Name,1 2 3 4\nBobb,1*2*3*4")
    assert "--rename" in set_list("Bob\nAnn").stderr
    cli("book", "3a.json", "--rename", "Bobb", "Bob")
    assert marks(cli) == {"Bob": [(1, 1)], "Ann": [None]}


def test_a_short_name_is_hers_only_while_nobody_else_may_use_it(cli, add, set_list):
    set_list("Mia Chen\nTom")
    add("Name,1 2 3 4\nMia,1+2+3+4")
    cli("book", "3a.json", "--place", "1", "Mia Chen")
    add("Name,1 2 3 4\nMia,1*2*3*4\nOmar,1*2*3*4\nLucy,1*2*3*4")
    add("Name,6 6 6 6\nMia,6+6+6+6")
    set_list("Mia Chen\nTom\nMia Park")
    add("Name,1 1 4 6\nMia,1*1*4*6")
    assert marks(cli)["Mia Chen"] == [(0, 1), (1, 1), None]
    assert waiting(cli) == ["Mia", "Omar", "Lucy", "Mia"]


def test_namesakes_keep_their_marks_through_a_rename_and_a_correction(cli, add, set_list):
    set_list("Wei Li\nWei Li")
    add("Name,1 2 3 4\nWei Li,1*2*3*4\nWei Li (2),1+2+3+4")
    cli("book", "3a.json", "--place", "1", "Wei Li")
    cli("book", "3a.json", "--rename", "Wei Li", "Wei Li Tan")
    add("Name,1 2 3 4\nWei Li,4+3+2+1", "--lesson", "1")
    set_list("Wei Li\nWei Li")
    assert marks(cli) == {"Wei Li": [(1, 1)], "Wei Li (2)": [(0, 1)]}
    cli("book", "3a.json", "--place", "1", "Wei Li")
    assert marks(cli)["Wei Li"] == [(0, 1)]
    assert cli("book", "3a.json", "--rename", "Wei Li (2)", "Wei Li").returncode == 2


def test_another_classes_list_is_refused(add, set_list):
    add("Name,1 2 3 4" + "".join(f"\n{name},1*2*3*4" for name in ("Mia", "A", "B", "C", "D")))
    assert set_list("Mia\nOmar\nLucy").returncode == 2


def test_each_change_can_be_undone(cli, add, set_list):
    changes = [
        lambda: add("retest-january.csv"),
        lambda: add("retest-february.csv", "--lesson", "1"),
        lambda: set_list("Ann\nCy"),
        lambda: cli("book", "3a.json", "--rename", "Ann", "Anne"),
        lambda: cli("book", "3a.json", "--remove-lesson", "1"),
    ]
    reports = [(change(), report(cli))[1] for change in changes]
    for before, after in zip(reports[-2::-1], reports[::-1], strict=False):
        assert before != after == report(cli)
        cli("book", "3a.json", "--undo")
    assert report(cli) == reports[0]


def test_two_copies_merge_and_two_classes_do_not(cli, add, set_list, tmp_path):
    add("retest-january.csv", "--date", "2027-01-05")
    (tmp_path / "home.json").write_bytes((tmp_path / "3a.json").read_bytes())
    add("Name,6 6 6 6\nCy,6+6+6+6", "--date", "2027-01-12")
    set_list("Name,ID\nAnn,11\nBob,12\nCy,13", "home.json")
    cli("grade", BOOKS / "same-name-2.csv", "--book", "home.json", "--date", "2027-01-19")
    cli("book", "3a.json", "--merge", "home.json")
    cli("book", "home.json", "--merge", "3a.json")
    assert report(cli) == report(cli, "home.json")
    assert marks(cli)["Cy"] == [None, (1, 1), None] and len(marks(cli)) == 3
    set_list("Ann\nBob", "3b.json")
    run = cli("book", "3a.json", "--merge", "3b.json")
    assert run.returncode == 2 and "another class" in run.stderr


def test_commands_at_the_same_moment_lose_no_lesson(cli, tmp_path):
    commands = []
    for card in range(1, 7):
        (tmp_path / f"{card}.csv").write_text(f"Name,{card} {card} 4 6\nAnn,4*6+{card}-{card}")
        commands.append([*MAKE24, "grade", f"{card}.csv", "--book", "3a.json"])
    running = [subprocess.Popen(each, cwd=tmp_path, env=ENVIRONMENT) for each in commands]
    assert [each.wait() for each in running] == [0] * 6
    assert marks(cli) == {"Ann": [(1, 1)] * 6}


@pytest.mark.parametrize("command", [["grade", BOOKS / "late.csv"], ["generate", "--count", "1"]])
def test_no_output_replaces_a_book(cli, add, tmp_path, command):
    add("on-time.csv")
    before = (tmp_path / "3a.json").read_bytes()
    run = cli(*command, "-o", "3a.json")
    assert run.returncode == 2 and "class book" in run.stderr
    assert (tmp_path / "3a.json").read_bytes() == before


def test_a_printed_sheet_is_a_lesson_with_its_tiers(cli, grade, set_list):
    set_list("Ann\nBob")
    set_list("Ann\nBob", "3b.json")
    sheet = ["--cards", "3", "--ops", "+", "--values", "1-6", "--targets", "6-15", "--count", "2"]
    sheet += ["--tiers", "auto", "--seed", "1", "--link", "https://a.test/", "--book", "3a.json"]
    links = [
        each.partition("#set?")[2]
        for each in cli("worksheet", "-o", "w.pdf", *sheet).stdout.split()
    ]
    cli("worksheet", "-o", "again.pdf", *sheet)
    run = grade(hand_in("Ann", 2, links[0]), hand_in("Bob", 1, links[2]))
    assert "may be wrong" not in run.stdout + cli("grade", "chat.txt").stdout
    assert [[s["tier"] for s in p["scores"]] for p in report(cli)["pupils"]] == [
        ["support"],
        ["extension"],
    ]
    later = ["worksheet", "-o", "again.pdf", *sheet]
    assert cli(*later, "--lesson", "new").returncode == 0 and len(report(cli)["lessons"]) == 2
    run = cli("grade", "chat.txt", "--book", "3b.json")
    assert run.returncode == 2 and "another class" in run.stderr


@pytest.mark.parametrize(
    "content", ["", "[]", "name,cards", STORED.read_text()[:-9], '{"format": "make24 class book"}']
)
def test_a_damaged_book_is_refused_and_kept(cli, grade, tmp_path, content):
    (tmp_path / "3a.json").write_text(content)
    for run in (grade(hand_in("Mei", 1)), cli("book", "3a.json")):
        assert run.returncode == 2 and "damaged" in run.stderr
    assert (tmp_path / "3a.json").read_text() == content


@pytest.mark.parametrize("text", ["03/04/2027", "2027-02-30", "soon"])
def test_a_doubtful_date_is_refused(text):
    with pytest.raises(make24.InputError):
        read_date(text)


@pytest.mark.parametrize("language", ["en", "zh-Hans", "zh-Hant"])
def test_a_report_has_one_page_a_child_and_names_no_other(cli, grade, tmp_path, language):
    grade(hand_in("Mei", 2, hints=1), hand_in("#Ben *x*", 0), hand_in("Mei", 1, WEEK_2))
    cli("book", "3a.json", "-o", "r.pdf", "--lang", language)
    mei, ben = (page.extract_text() for page in PdfReader(tmp_path / "r.pdf").pages)
    assert "Mei" in mei and "Ben" not in mei and "#Ben *x*" in ben and "Mei" not in ben
    assert mei.count("→") == ben.count("→") == 4  # an example, and three to try


def test_the_workbook_keeps_names_as_text(cli, grade, tmp_path):
    grade(hand_in("=1+1", 2, hints=1))
    cli("book", "3a.json", "-o", "m.xlsx")
    book = load_workbook(tmp_path / "m.xlsx")
    assert [(cell.value, cell.data_type) for cell in book.active[2][:2]] == [
        ("=1+1", "s"),
        (2, "n"),
    ]
    assert "hint: 2" in book["Lessons"]["G2"].value


@pytest.mark.parametrize(("style", "has_brackets"), [("steps", False), ("line", True)])
def test_slips_answer_as_the_sheet_asks(cli, tmp_path, style, has_brackets):
    (tmp_path / "own.txt").write_text("4 4 1 2\n")
    (tmp_path / "a.csv").write_text("Name,Q1\nAnn,4+4+1+2\n")
    cli("worksheet", "-o", "w.pdf", "--hands", "own.txt", "--answers", style)
    cli("grade", "a.csv", "--worksheet", "w.pdf", "-o", "s.pdf")
    text = PdfReader(tmp_path / "s.pdf").pages[0].extract_text()
    assert ("(" in text) == has_brackets and "4412" not in text
