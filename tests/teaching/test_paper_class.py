"""A class that works on paper: printing, the grid, and handing the marks on."""

import csv
import io
import json

import pytest
from conftest import ROOT
from handing_in import WEEK_1, hand_in
from openpyxl import load_workbook
from teachers import Device

from make24.play.sets.puzzle_set import read_set
from make24.teaching.paper.options import STARTING_POINTS

CANVAS = ROOT / "tests/cases/rosters/canvas.csv"


class Grid:
    def __init__(self, names="Ann\nBob\nCy", link="hands=1+2+3+4,6+6+6+6,3+3+8+8"):
        self.device = Device()
        self.key = self.device.set_list(names, name="4B")
        self.link = self.device.set_hands(self.key, link)

    def tick(self, name, do, **more):
        tick = {"do": do, "pupil": self.device.pupil(self.key, name)} | more
        return self.device.act(self.key, "tick", of=read_set(self.link).lesson_id, ticks=[tick])

    def row(self, name):
        return next(r for r in self.device.lesson(self.key)["grid"]["rows"] if r["name"] == name)

    def signs(self, name):
        return "".join(c["sign"] + "!" * c["is_word"] for c in self.row(name)["cells"])

    @property
    def scores(self):
        return [own[0] for own in self.device.scores(self.key).values()]

    @property
    def step(self):
        return self.device.view(self.key)["next"]["step"]


def test_only_a_row_that_she_has_touched_counts():
    grid = Grid()
    assert (grid.scores, grid.step) == (["", "", ""], "mark")
    change = grid.tick("Ann", "wrong", place=1)["change"]
    assert (grid.scores, grid.signs("Ann")) == (["2 / 3", "–", "–"], "✓!✗!✓!")
    assert all(each in change["text"] for each in ("4B", "A set of hands", "Ann 2 / 3"))
    grid.tick("Bob", "total", text="２")
    grid.tick("Cy", "absent")
    assert (grid.scores, grid.signs("Bob"), grid.step) == (["2 / 3", "2 / 3", "away"], "", "return")
    marks = grid.device.lesson(grid.key)["marks"]
    assert marks["headline"].startswith("4 of 6") and marks["notes"] == []
    assert [share for _question, share in marks["hardest"]] == ["0 / 1"]
    grid.tick("Ann", "all")
    grid.tick("Bob", "clear")
    assert grid.scores == ["3 / 3", "–", "away"]
    grid.device.act(grid.key, "returned", of=read_set(grid.link).lesson_id)
    assert grid.step == "print"


def test_marks_come_back_when_an_absence_is_taken_off():
    grid = Grid()
    for name in ("Ann", "Bob"):
        grid.tick(name, "wrong", place=1)
    grid.tick("Bob", "clear")
    for do in ("absent", "present", "present", "absent", "present"):
        for name in ("Ann", "Bob", "Cy"):
            grid.tick(name, do)
    assert (grid.scores, grid.signs("Ann")) == (["2 / 3", "–", "–"], "✓!✗!✓!")


def test_the_mark_that_counted_comes_back_after_an_absence():
    grid = Grid()
    grid.tick("Ann", "absent")
    head = "Name,1 2 3 4,6 6 6 6,3 3 8 8\n"
    for ticks in ("✓,✓,✓", "✓,✗,✗"):
        grid.device.ask("enter", key=grid.key, answers={"text": f"{head}Ann,{ticks}"})
    grid.tick("Ann", "absent")
    grid.tick("Ann", "present")
    assert grid.scores[0] == "3 / 3"


def test_a_slip_names_its_class_and_its_day():
    grid = Grid()
    grid.tick("Ann", "all")
    slips = grid.device.ask("slips", key=grid.key, lesson=read_set(grid.link).lesson_id)
    assert slips["title"] == "4B · A set of hands (2027-01-12)"


def test_a_name_that_cannot_be_printed_is_told_of(cli, tmp_path):
    device = Device()
    [note] = device.ask("next_lesson", key=device.set_list("Ann\n吴䶮"))["notes"]
    (tmp_path / "list.txt").write_text("Ann\n吴䶮", "utf-8")
    cli("book", "b.json", "--list", "list.txt")
    assert "吴䶮" in note and note in cli("worksheet", "-o", "a.pdf", "--book", "b.json").stderr


def test_a_stray_tap_does_not_replace_a_total():
    grid = Grid()
    grid.tick("Ann", "total", text="1")
    assert "has a total" in grid.tick("Ann", "wrong", place=1)["faults"][0]
    assert grid.scores[0] == "1 / 3"
    grid.tick("Ann", "all")
    assert grid.scores[0] == "3 / 3"


@pytest.mark.parametrize(("do", "text"), [("total", "4"), ("total", "2/4"), ("answer", "what?")])
def test_a_slip_of_the_teachers_marks_nothing(do, text):
    grid = Grid()
    assert grid.tick("Ann", do, text=text, place=0)["faults"] and grid.scores[0] == ""


def test_the_checker_decides_a_typed_answer_and_can_be_overruled():
    grid = Grid()
    grid.tick("Ann", "answer", place=2, text="8*3")
    assert grid.signs("Ann") == "✓!✓!✗" and "3" in grid.row("Ann")["cells"][2]["message"]
    grid.device.collect(hand_in("Bob", 2, grid.link), hand_in("Bob", 2, grid.link, hints=1))
    grid.tick("Bob", "wrong", place=0)
    assert (grid.signs("Bob"), grid.scores[1]) == ("✗!✓–", "1 / 3")
    assert grid.device.report(grid.key)["pupils"][1]["on_word"] == [1]
    assert grid.tick("Bob", "absent")["faults"]
    grid.tick("Bob", "restore", place=0)
    assert grid.signs("Bob") == "✓✓–"


def test_a_named_copy_tells_namesakes_apart():
    grid = Grid("Wei Li\nWei Li\nBo", WEEK_1)
    second = grid.device.pupil(grid.key, "Wei Li (2)")
    named = grid.link.replace("&rules", f"&pupil={second}&name=Wei+Li+(2)&rules")
    grid.device.collect(hand_in("Wei Li (2)", 2, named), hand_in("Bo", 1, named))
    assert grid.scores == ["–", "2 / 2", "1 / 2"]


@pytest.mark.parametrize("age", STARTING_POINTS)
def test_the_next_sheet_is_like_the_last(age):
    device = Device()
    key = device.set_list("Ann\nBob\nCy")
    first = device.ask("next_lesson", key=key, age=age)["lesson"]
    ticks = [{"do": "all", "pupil": device.pupil(key, "Ann")}]
    device.act(key, "tick", of=first, ticks=ticks)
    device.act(key, "pin", of=device.pupil(key, "Bob"), text="support")
    for _repeat in range(2):
        device.ask("next_lesson", key=key, nonce="one press")
    register = device.register(key)
    before, after = register.rows()
    assert after.form | {"title": ""} == before.form | {"title": ""}
    assert (before.set.title, after.set.title) == ("Lesson 1", "Lesson 2")
    assert [after.version_of(p).tier for p in register.pupils()] == ["extension", "support", "core"]
    assert after.form.get("values") == STARTING_POINTS[age].get("values")


def test_the_command_prints_the_next_sheet_and_the_same_one_again(cli, tmp_path):
    cli("book", "b.json", "--list", CANVAS)
    first = ["--level", "1-3", "--values", "1-9", "--count", "4", "--title", "Week 9"]
    for number, more in enumerate([first, [], ["--lesson", "2"]]):
        run = cli(
            "worksheet", "-o", "w.pdf", "--questions", f"{number}.csv", "--book", "b.json", *more
        )
        assert run.returncode == 0, run.stderr
    one, two, again = (list(csv.DictReader((tmp_path / f"{n}.csv").open())) for n in range(3))
    assert two == again and len(two) == 12 and two[0]["tier"] == "support"
    assert not {row["cards"] for row in one} & {row["cards"] for row in two}
    assert max(int(card) for row in two for card in row["cards"].split()) <= 9
    lessons = json.loads(cli("book", "b.json", "--json").stdout)["lessons"]
    assert [each["title"] for each in lessons] == ["Week 9", "Week 10"]


def test_the_export_returns_the_lists_own_columns(cli, tmp_path):
    cli("book", "b.json", "--list", CANVAS)
    (tmp_path / "quiz.csv").write_text("Name,1 2 3 4,6 6 6 6\nTess Okoro,1*2*3*4,")
    cli("grade", "quiz.csv", "--book", "b.json", "--date", "2027-01-12")
    expected = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "quiz 2027-01-12"],
        ["    Points Possible", "", "", "", "", "2"],
        ["Okoro, Tess", "101", "S0017", "tokoro", "4B", "1"],
        ["Vale, Ruben", "102", "S0028", "rvale", "4B", ""],
    ]
    for name in ("m.csv", "m.xlsx"):
        cli("book", "b.json", "-o", name)
    assert list(csv.reader(io.StringIO((tmp_path / "m.csv").read_text()))) == expected
    rows = load_workbook(tmp_path / "m.xlsx").active.values
    assert [["" if cell is None else str(cell) for cell in row] for row in rows] == expected
    cli("book", "next.json", "--list", "b.json")
    cli("book", "next.json", "-o", "n.csv")
    assert list(csv.reader((tmp_path / "n.csv").open())) == [row[:-1] for row in expected]


def test_a_class_is_carried_into_a_new_year():
    grid = Grid()
    grid.tick("Ann", "all")
    reply = grid.device.act(grid.key, "carry", name="5B")
    assert grid.device.scores(reply["key"]) == {"Ann": [], "Bob": [], "Cy": []}
    assert grid.device.view(grid.key)["status"] == "archived" and grid.scores[0] == "3 / 3"
    assert grid.device.collect(hand_in("Bob", 1, "hands=4+6"))["key"] == reply["key"]


def test_the_sample_class_shows_a_term_and_is_not_kept():
    device = Device()
    reply = device.ask("book", key="samplebook")
    assert "made up" in reply["view"]["name"] and len(reply["view"]["lessons"]) > 4
    action = {"do": "remove", "of": reply["view"]["lessons"][0]["id"]}
    after = device.ask("book", key="samplebook", sample=reply["sample"], action=action)
    assert len(after["view"]["lessons"]) == len(reply["view"]["lessons"]) - 1 and not device.books
