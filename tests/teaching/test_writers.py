"""Who wrote each paper of a file, and whether it is for the worksheet at all."""

from pathlib import Path

import pytest

from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError
from make24.engine.notation.names import exact_key
from make24.grading.columns.questions import read_worksheet
from make24.grading.columns.roles import Choices
from make24.grading.columns.rows import Defaults
from make24.grading.judge import Judge
from make24.grading.replies.final_answer import ReplyFormat
from make24.teaching.reading.answer_files import lesson_of_files
from make24.teaching.reading.opening import Reading, open_work

BOOKS = Path(__file__).parents[1] / "cases" / "books"
WEEK1 = BOOKS / "week1.csv"
HANDS = "1 2 3 4,6 6 6 6"


@pytest.fixture
def read(tmp_path):
    def lesson(*texts, sheet=None, name=None):
        paths = [tmp_path / f"{place}.csv" for place in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text, encoding="utf-8")
        worksheet = sheet and read_worksheet(sheet, *Defaults(), print)
        with open_work(paths, Reading(worksheet, columns=Choices(name=name))) as files:
            return lesson_of_files(files, worksheet, Judge(Defaults(), ReplyFormat(), 10), Budget())

    return lesson


def case(name):
    return (BOOKS / f"{name}.csv").read_text(encoding="utf-8")


def wide(headings, *rows):
    return "\n".join([f"{headings},{HANDS}", *(f"{row},1*2*3*4,6+6" for row in rows)])


def long(headings, *rows):
    """Each row ends with the number of its question."""
    lines = (f"{row[:-1]}{HANDS.split(',')[int(row[-1]) - 1]},1+2" for row in rows)
    return "\n".join([f"{headings},cards,answer", *lines])


def test_only_a_space_between_words_tells_names_apart():
    assert exact_key("An Na") != exact_key("Anna")
    assert exact_key(" ＡＮ  na") == exact_key("An Na")
    assert exact_key("林　小 禾") == exact_key("林小禾")


@pytest.mark.parametrize(
    ("text", "papers"),
    [
        (wide("Name,ID", "Li,17.0", "Li,28"), [("Li (17)", 0, "17"), ("Li (28)", 0, "28")]),
        (wide("Name,ID", "Li,17", "Li,17"), [("Li", 0, "17"), ("Li (2)", 0, "17")]),
        (wide("Name,ID", "Li,", "Li,17"), [("Li", 1), ("Li (2)", 2, "17")]),
        (wide("Name,ID", "Li,1", "Bo,2"), [("Li", 0, "1"), ("Bo", 0, "2")]),
        (wide("Email,Name,ID", "l@x.org,Li,17"), [("Li", 0, "17", "l@x.org")]),
        (wide("Courriel,Prénom", "l@x.org,Li"), [("Li", 0, "l@x.org")]),
        (wide("Name,Email", "Li,home@x.org", "Bo,home@x.org"), [("Li", 0), ("Bo", 0)]),
        (wide("ID,Name", "1,Li", "2,Li"), [("Li", 1), ("Li (2)", 2)]),
        (wide("序号,姓名", "1,林", "2,林"), [("林", 1), ("林 (2)", 2)]),
        (wide("Response ID,Name", "R_1x,Li"), [("Li", 0)]),
        (wide("Zeit,Name", "12.01.2027 9:00,Li", "12.01.2027 9:05,Li"), [("Li", 0), ("Li (2)", 0)]),
        (wide("Date,Name", "2027-01-12,Li", "2027-01-12,Li"), [("Li", 1), ("Li (2)", 2)]),
        (case("same-name-no-id"), [("Wei Li", 1), ("Wei Li (2)", 2), ("An Na", 0), ("Anna", 0)]),
        (case("one-answer-twice"), [("Ann", 0), ("Ann (2)", 0), ("Bob", 0)]),
        (long("id,name", "a7,Li,1", "c2,Li,2"), [("Li", 0)]),
        (long("id,name", "17,Li,1", ",Li,2", "17,Li,2"), [("Li", 0, "17"), ("Li (2)", 0, "17")]),
        (long("id,name", "17,Li,1", "28,Li,1"), [("Li (17)", 0, "17"), ("Li (28)", 0, "28")]),
        (long("name", "Li,1", "Li,2", "Li,1", "Li,2"), [("Li", 1), ("Li (2)", 2)]),
        (long("name", "Li,1", "Li,1"), [("Li", 0), ("Li (2)", 0)]),
    ],
)
def test_who_wrote_each_paper(read, text, papers):
    lesson = read(text)
    assert [(each.label, each.namesake, *each.school_ids) for each in lesson.papers] == papers
    is_one_pupil = any(label.endswith("(2)") and not namesake for label, namesake, *_ in papers)
    assert ("more than once" in "".join(lesson.notes)) == is_one_pupil


def test_a_class_that_is_retyped_is_one(read):
    papers = read(case("class-retyped")).papers
    assert [(each.group, each.namesake) for each in papers] == [("3A", 0), ("3A", 0)]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (wide("Horodateur,Prénom", "12/01/2027 09:00:01,Zoé"), ["Zoé"]),
        (wide("№,Отметка времени,Имя", "1,12.01.2027,Аня", "2,12.01.2027,Оля"), ["Аня", "Оля"]),
        (wide("タイムスタンプ,組,氏名", "2027年1月12日,3A,山田 花"), ["山田 花"]),
        (wide("Школа,Имя", "Curie,Zoé", "Curie,Noé"), ["Zoé", "Noé"]),
        (wide("Horodateur", "12 janv. 2027", "13 janv. 2027"), ["", ""]),
        (long("Время,Имя", "9:00,Zoé,1", "9:01,Zoé,2"), ["Zoé"]),
        (wide("Surname,First name", "Okoro,Tess"), ["Tess Okoro"]),
        (wide("First name,Last name", "Tess,Okoro"), ["Tess Okoro"]),
        (wide("Nom,Prénom", "Okoro,Tess"), ["Tess Okoro"]),
        (wide("名,姓", "小禾,林"), ["林小禾"]),
    ],
)
def test_the_column_of_names(read, text, names):
    assert [paper.name for paper in read(text).papers] == names


@pytest.mark.parametrize("shape", [wide, long])
def test_the_teacher_chooses_where_two_columns_could_hold_names(read, shape):
    end = ",1" if shape is long else ""
    text = shape("Город,Имя", f"Lyon,Zoé{end}", f"Nice,Noé{end}")
    with pytest.raises(InputError, match='Both "Город" and "Имя"'):
        read(text)
    assert [paper.name for paper in read(text, name="имя").papers] == ["Zoé", "Noé"]
    with pytest.raises(InputError, match=r'^There is no column called "Kind"\. The columns'):
        read(text, name="Kind")


@pytest.mark.parametrize(
    "texts",
    [
        [case("week2-answers")],
        [case("week1-answers"), case("week2-answers").replace("Ann", "Cy").replace("Bob", "Di")],
        ["Name,Q1,Q2\nAnn,6-6+12+12,(1+2)*2*4"],
        ["Name,1 1 3 6,1 2 3 4\nAnn,(1+1+6)*3,1*2*3*4"],
        [case("on-time")],
    ],
)
def test_answers_for_another_worksheet_are_refused(read, texts):
    with pytest.raises(InputError, match="is the sheet that they answered"):
        read(*texts, sheet=WEEK1)


@pytest.mark.parametrize(
    "text",
    [
        "Name,Q1,Q2\nAnn,4*6,12+12",
        "Name,Q1\nAnn,6-6+12+12",
        "Name,Q1,Q2,Q3,Q4\nAnn,1+1,5+9,3+10=13; 13+4=17,9+6=15",
        "Name,Q1,Q2,Q3,Q4\nAnn,2,2,2,2",
        "Name,1 1 3 6,5 9 9 5,3 10 4 1,9 6 6 4,1 2 3 4\nAnn,,,,4*9-6-6,1*2*3*4",
    ],
)
def test_a_weak_pupil_and_a_bonus_question_are_marked(read, text):
    assert len(read(text, sheet=WEEK1).papers) == 1


def test_the_wrong_version_is_a_doubt(read, tmp_path):
    sheet = tmp_path / "sheet.csv"
    sheet.write_text("version,question,cards\nA,1,1 1 3 6\nA,2,5 5 9 9\nB,1,1 2 3 4\nB,2,6 6 6 6")
    lesson = read("Name,Version,Q1,Q2\nAnn,A,1*2*3*4,6+6+6+6", sheet=sheet)
    assert "fit version B" in lesson.doubt
