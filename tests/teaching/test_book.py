"""The class book: on the command line, and as the page asks for it."""

import json
from urllib.parse import parse_qsl

import pytest
from conftest import ROOT
from handing_in import WEEK_1, WEEK_2, hand_in
from openpyxl import load_workbook
from pypdf import PdfReader

import make24
from make24.engine.analysis.difficulty import rate
from make24.engine.model.budget import Budget
from make24.play.sets.puzzle_set import PuzzleSet, read_set
from make24.teaching.book.model import read_book, read_date
from make24.teaching.paper.options import STARTING_POINTS
from make24.web.page.routes import handle

STORED = ROOT / "tests/cases/book-1.json"


def ask(route, **body):
    return json.loads(json.dumps(handle(route, body, Budget(60))))


def collected(*links, book=None, **body):
    books = {"1": book} if book else {}
    reply = ask("collect", books=books, current="1", new="1", text="\n".join(links), **body)
    return reply["books"].get("1", book)


def marks(*links, **body):
    return ask("book", book=collected(*links, **body), lesson="")["view"]["marks"]


def scores(book):
    return {each["name"]: each["scores"] for each in ask("book", book=book)["view"]["pupils"]}


def act(book, **action):
    return ask("book", book=book, action=action)["book"]


@pytest.fixture
def grade(cli, tmp_path):
    def run(*links, more=()):
        (tmp_path / "chat.txt").write_text("\n".join(links))
        return cli("grade", "chat.txt", "--book", "3a.json", *more)

    return run


def printed(cli):
    report = json.loads(cli("book", "3a.json", "--json").stdout)
    marks = {p["name"]: [s and tuple(s.values()) for s in p["scores"]] for p in report["pupils"]}
    return [tuple(each.values()) for each in report["lessons"]], marks


def test_each_set_goes_to_its_own_lesson_and_keeps_its_date(cli, grade):
    grade(hand_in("Mei", 1, WEEK_2), more=["--date", "2027/1/19"])
    run = grade(hand_in("Ben", 3, WEEK_2), hand_in("mei", 2), more=["--date", "2027-01-12"])
    assert "keeps its date" in run.stderr and "another set" not in run.stderr
    assert printed(cli) == (
        [("Week 1", "2027-01-12"), ("Week 2", "2027-01-19")],
        {"mei": [(2, 2), (1, 3)], "Ben": [None, (3, 3)]},
    )


def test_a_second_hand_in_replaces_the_first_only_in_a_book(cli, grade):
    run = grade(hand_in("Mei", 2), hand_in("Mei", 1))
    assert "replaces" in run.stderr and run.stdout.startswith("1 of 2")
    assert cli("grade", "chat.txt").stdout.startswith("3 of 4")
    grade(hand_in("Mei", 2))  # the same link again changes nothing
    assert printed(cli)[1] == {"Mei": [(1, 2)]}


def test_a_file_and_hand_ins_of_one_sheet_are_one_lesson(cli, grade, tmp_path):
    (tmp_path / "late.csv").write_text("name,cards,answer\nAnn,6 6 6 6,6+6+6+6\nAnn,4 3 2 1,\n")
    grade(hand_in("Mei", 1))
    assert cli("grade", "late.csv", "--book", "3a.json").returncode == 0
    lessons, marks = printed(cli)
    assert (len(lessons), marks) == (1, {"Mei": [(1, 2)], "Ann": [(1, 2)]})
    view = ask("book", book=json.loads((tmp_path / "3a.json").read_text()), lesson="")["view"]
    assert [cell["sign"] for cell in view["marks"]["pupils"][1]["cells"]] == ["–", "✓"]


def test_namesakes_in_a_file_are_told_apart_by_their_ids(cli, tmp_path):
    (tmp_path / "a.csv").write_text("Name,ID,1 2 3 4\nWang,1,1*2*3*4\nWang,2,4+6\n")
    cli("grade", "a.csv", "--book", "3a.json")
    assert printed(cli)[1] == {"Wang (1)": [(1, 1)], "Wang (2)": [(0, 1)]}


@pytest.mark.parametrize(
    "content", ["", "[]", "name,cards", STORED.read_text()[:-9], '{"format": "make24 class book"}']
)
def test_a_damaged_book_is_refused_and_kept(cli, grade, tmp_path, content):
    (tmp_path / "3a.json").write_text(content)
    for run in (grade(hand_in("Mei", 1)), cli("book", "3a.json")):
        assert run.returncode == 2 and "damaged" in run.stderr
    assert (tmp_path / "3a.json").read_text() == content


def test_a_stored_book_opens_whole():
    stored = json.loads(STORED.read_text())
    assert read_book(stored).stored() == stored
    assert scores(stored) == {"Mei Lin": ["2 / 2*", "1 / 3"], "Ben": ["1 / 2", None]}
    with pytest.raises(make24.InputError, match="newer"):
        read_book(stored | {"version": 2})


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
    assert mei.count("→") == ben.count("→") == 3


def test_the_workbook_keeps_names_as_text(cli, grade, tmp_path):
    grade(hand_in("=1+1", 2, hints=1))
    cli("book", "3a.json", "-o", "m.xlsx")
    book = load_workbook(tmp_path / "m.xlsx")
    assert [(cell.value, cell.data_type) for cell in book.active[2][:2]] == [
        ("=1+1", "s"),
        (2, "n"),
    ]
    assert "hint: 2" in book["Lessons"]["G2"].value


def test_the_teacher_chooses_removes_and_matches():
    book = collected(hand_in("Mei Lin", 2), hand_in("mei l", 1), class_list="1. Mei Lin\n2. Ben")
    assert scores(book) == {"Mei Lin": ["2 / 2"], "Ben": [None], "mei l": ["1 / 2"]}
    book = collected(
        hand_in("MEI L", 3, WEEK_2), book=act(book, do="match", name="mei l", pupil="Mei Lin")
    )
    assert scores(book) == {"Mei Lin": ["1 / 2", "3 / 3"], "Ben": [None, None]}
    first = book["lessons"][0]["papers"][0]["id"]
    book = act(book, do="choose", lesson="1", paper=first)
    assert scores(book)["Mei Lin"][0] == "2 / 2"
    book = collected(hand_in("Mei Lin", 2), book=act(book, do="remove", lesson="1", paper=first))
    assert scores(book)["Mei Lin"][0] == "1 / 2"


def test_two_pupils_of_one_name_hide_no_absentee():
    book = collected(hand_in("Wang", 2), class_list="Wang\nWang")
    assert "Missing: Wang (2)." in ask("book", book=book)["view"]["notes"]
    book = collected(hand_in("Wang", 1), book=book)
    [note] = ask("book", book=book)["view"]["notes"]
    assert "may be missing" in note
    answers = {"text": "Name,1 2 3 4\nWang,1*2*3*4"}
    marks = ask("mark", answers=answers, class_list="Wang\nWang")["marks"]
    assert marks["notes"][0] == "Missing: Wang (2)."


def test_a_hand_in_finds_its_class():
    books = {key: act(None, do="class", text=name) for key, name in [("1", "Ann"), ("2", "Bo")]}
    reply = ask("collect", books=books | {"3": "damaged"}, current="1", text=hand_in("bo", 1))
    assert list(reply["books"]) == ["2"]


def test_the_next_sheet_repeats_no_hand_and_suggests_tiers():
    book = collected(hand_in("Mei", 3, WEEK_2), hand_in("Ben", 0, WEEK_2), hand_in("Ben", 1))
    view = ask("book", book=book)["view"]
    assert [(each["tier"], each["trend"]) for each in view["pupils"]] == [
        ("Extension", ""), ("Support", "up"),
    ]  # fmt: skip
    sets = [
        read_set(link) for _letter, link in ask("plan", **dict(parse_qsl(view["next"])))["sets"]
    ]
    sets += [read_set(WEEK_1), read_set(WEEK_2)]
    hands = [tuple(sorted(puzzle.numbers)) for each in sets for puzzle in each.puzzles]
    assert len(set(hands)) == len(hands) == 3 * 4 + 5


@pytest.mark.parametrize("start", [*STARTING_POINTS.values(), {"stage": "1"}, {"stage": "12"}])
def test_tiers_rise_from_every_starting_point(start):
    def weight(puzzle):
        cards, target = list(puzzle.numbers), puzzle.target
        needs_more = make24.solve(cards, target=target, ops="+-") is None
        return 100 * needs_more + rate(puzzle, Budget()).seconds

    sets = ask("plan", **start, tiers="1,2-3,4-5", seed="1")["sets"]
    weights = [sum(map(weight, read_set(link).puzzles)) for _letter, link in sets]
    assert len(weights) == 3 and weights == sorted(weights)


def test_a_version_of_ones_own_is_doubted():
    links = [link for _letter, link in ask("plan", count="3", versions="2", seed="1")["sets"]]
    honest = [hand_in("Ann", 1, links[0]), hand_in("Bo", 1, links[1])]
    real = read_set(links[0])
    own = PuzzleSet(
        read_set("hands=1+1+4+6,1+1+3+8,6+6+6+6").puzzles, real.title, "C", True, real.sheet
    )
    forged = [*honest, hand_in("Cy", 3, own.link)]
    assert not marks(*honest)["doubt"]
    assert "Cy" in marks(*forged)["doubt"]


@pytest.mark.parametrize(
    ("hands", "is_doubted"),
    [
        ("1+5+5+5,3+3+8+8,1+3+4+6", False),
        ("1+5+5+5,3+3+8+8", True),
        ("1+1+4+6,1+1+3+8,6+6+6+6", True),
    ],
)
def test_with_a_version_missing_only_a_shorter_or_easier_one_is_doubted(hands, is_doubted):
    plan = ask("plan", count="3", versions="3", level="4", seed="1")
    links = [link for _letter, link in plan["sets"]]
    real = read_set(links[0])
    own = PuzzleSet(read_set(f"hands={hands}").puzzles, real.title, "D", True, real.sheet)
    found = [hand_in(name, 1, links[0]) for name in ("Ann", "Bo")] + [hand_in("Cy", 1, own.link)]
    assert ("Cy" in marks(*found)["doubt"]) == is_doubted


@pytest.mark.parametrize(("hints", "is_hinted"), [(0, False), (1, True), (2, True)])
def test_one_hint_is_enough_to_show_an_answer_as_hinted(hints, is_hinted):
    view = marks(hand_in("Mei", 2, hints=hints))
    assert ("✓*" in json.dumps(view, ensure_ascii=False)) == is_hinted


def test_last_weeks_sheet_is_doubted(cli, tmp_path):
    (tmp_path / "old.txt").write_text("1 2 3 4\n3 3 8 8\n")
    (tmp_path / "a.csv").write_text("Name,1 2 3 4,6 6 6 6\nAnn,1*2*3*4,6+6+6+6\n")
    report = json.loads(cli("grade", "a.csv", "--worksheet", "old.txt", "--json").stdout)
    assert "6 6 6 6" in report["doubt"]


@pytest.mark.parametrize(("style", "has_brackets"), [("steps", False), ("line", True)])
def test_slips_answer_as_the_sheet_asks(cli, tmp_path, style, has_brackets):
    (tmp_path / "own.txt").write_text("4 4 1 2\n")
    (tmp_path / "a.csv").write_text("Name,Q1\nAnn,4+4+1+2\n")
    cli("worksheet", "-o", "w.pdf", "--hands", "own.txt", "--answers", style)
    cli("grade", "a.csv", "--worksheet", "w.pdf", "-o", "s.pdf")
    text = PdfReader(tmp_path / "s.pdf").pages[0].extract_text()
    assert ("(" in text) == has_brackets and "4412" not in text


def test_no_code_is_printed_that_only_this_computer_can_open():
    sheet = {"count": "2", "seed": "1", "qr": "1"}
    assert "No QR code" in ask("plan", **sheet, address="http://127.0.0.1:8024/")["notes"][0]
    assert ask("worksheet", **sheet, address="http://localhost/")["versions"][0]["qr"] is None
    assert ask("worksheet", **sheet, address="http://10.0.0.5/")["versions"][0]["qr"]
