"""Class lists, as schools keep them and as teachers type them."""

from pathlib import Path

import pytest

from make24 import InputError
from make24.grading.columns.headings import kind_of
from make24.teaching.reading.class_list_files import list_text, read_class_list

ROSTERS = Path(__file__).parents[1] / "cases" / "rosters"
TWO, TWO_CHINESE = "Tess Okoro|Ruben Vale", "林小禾|吴桐"
FOUR_CHINESE = "林小禾|周子墨|吴桐|何苗"


@pytest.fixture
def read(tmp_path):
    def read(text, say=lambda _note: None):
        path = tmp_path / "list.txt"
        path.write_bytes(text.encode())
        return read_class_list(path, "utf-8", say)

    return read


def names(found):
    return "|".join(pupil.name for pupil in found.pupils)


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("from-excel.txt", "林小禾|周子墨"),
        ("numbered.txt", FOUR_CHINESE),
        ("last-first.txt", "Tess Okoro|Niamh O'Dea|José Peña"),
        ("two-columns.csv", TWO),
        ("canvas.csv", TWO),
    ],
)
def test_files(file, expected):
    assert names(read_class_list(ROSTERS / file, None, print)) == expected


LISTS = {
    TWO: [
        "Tess Okoro\r\n\r\nRuben Vale\r\n",
        "\ufeffName\nTess Okoro\nRuben Vale",
        "Name\nOkoro, Tess\nVale, Ruben",
        'Name\n"Okoro, Tess"\n"Vale, Ruben"',
        "Class 4B\nStudent's name:\n1. Tess Okoro\n2) Ruben Vale\n2 pupils",
        "Class list 2025\nTeacher: Mrs Lee\n- Tess Okoro\n• Ruben Vale\nTotal: 2",
        "1. Tess Okoro 2. Ruben Vale",
        "1. Okoro, Tess 2. Vale, Ruben",
        "1 Tess Okoro, 2 Ruben Vale",
        "Tess Okoro; Ruben Vale",
        "Tess Okoro, Ruben Vale",
        "Group 1: Tess Okoro, Ruben Vale",
        '1,"Okoro, Tess",F\n2,"Vale, Ruben",M',
        "1\tOkoro, Tess\tF\n2\tVale, Ruben\tM",
        "Tess Okoro,4B\nRuben Vale,4B",
        "Tess Okoro,F\nRuben Vale,M",
        "Tess Okoro <t@example.org>\nRuben Vale <r@example.org>",
        "Tess Okoro <t@example.org>; Ruben Vale <r@example.org>",
        "S0017 Tess Okoro\nS0028 Ruben Vale",
        "No. Name\n1 Tess Okoro\n2 Ruben Vale",
        "Pupils,,\n,,\nNo.,Name of pupil,Parent's name\n1,Tess Okoro,Al\n2,Ruben Vale,Bo\nTotal,2,",
        "Nom;Prénom\nOkoro;Tess\nVale;Ruben",
        "Nom de l’élève;Classe\nTess Okoro;6A\nRuben Vale;6A",
        "Apellidos,Nombre\nOkoro,Tess\nVale,Ruben",
        "Name;Vorname\nOkoro;Tess\nVale;Ruben",
        "Name, Vorname;Klasse\nOkoro, Tess;4b\nVale, Ruben;4b",
        "Name\tSurname\nTess\tOkoro\nRuben\tVale",
        "Name\tSurname\nTess Okoro\tOkoro\nRuben Vale\tVale",
        "student_id,firstName,last_name\n1,Tess,Okoro\n2,Ruben,Vale",
        "Last Name,First Name,Email Address,Quiz\nDate,,,1 May\nPoints,,,10\n"
        "Class average,,,9\nOkoro,Tess,t@example.org,9\nVale,Ruben,r@example.org,9",
        "First name,Surname,ID number,Institution,Email address\n"
        "Tess,Okoro,17,X,t@example.org\nRuben,Vale,,X,r@example.org\n,Overall average,,,",
        'Student,ID,Section,Quiz\n,,,Manual Posting\n  Points Possible,,,10\n"Okoro, Tess",1,4B,\n'
        '"Vale, Ruben",2,4B,\n"Student, Test",3,4B,',
        "1. Summary\nMeeting title\tMaths\n\n2. Participants\nName\tFirst Join\tEmail\tRole\n"
        "Mrs Lee\t9:00\tl@example.org\tOrganizer\nTess Okoro\t9:01\tt@example.org\tAttendee\n"
        "Ruben Vale\t9:01\tr@example.org\tAttendee\n\n3. In-Meeting Activities\n"
        "Name\tJoin Time\tLeave Time\tEmail\tRole\nTess Okoro\t9:01\t9:30\tt@example.org\tAttendee",
    ],
    TWO_CHINESE: [
        "姓名\n林小禾\n吴 桐",
        "姓　名\n林小禾\n吴　桐\n合计 2人",
        "四年级1班学生名单\n林小禾\n吴桐\n共2人",
        "四（1）班\n林小禾\n吴桐",
        "林小禾 女\n吴 桐 男",
        "林小禾（女）\n吴桐（男）",
        "林小禾 女 吴桐 男",
        "1 林小禾 女\n2 吴桐 男",
        "1\t林小禾\t女\n2\t吴  桐\t男",
        "1，林小禾，女\n2，吴桐，男",
        "1 20230101 林小禾 女 13800138000\n2 20230102 吴桐 男 13800138001",
        "20230101 林小禾\n20230102吴桐",
        "1、林小禾 2、吴 桐",
        "1林小禾2吴桐",
        "①林小禾 ②吴桐",
        "１．林小禾\n２．吴桐",
        "序号 姓名 性别\n1 林小禾 女\n2 吴 桐 男",
        "姓,名\n林,小禾\n吴,桐",
        "座號,學生姓名,家長姓名\n1,林小禾,林大海\n2,吴桐,吴江\n合計,2人,",
        "学号\t姓名 Name\n1\t林小禾\n2\t吴桐",
        "序号\t姓名\t序号\t姓名\n1\t林小禾\t2\t吴桐",
    ],
    FOUR_CHINESE: [
        "林小禾 周子墨 吴 桐 何 苗",
        "林小禾，周子墨、吴桐；何苗。",
        "林小禾 周子墨\n吴桐 何苗",
    ],
    "Ann|Bob|Cy": ["Ann, Bob, Cy", "Ann,Bob,Cy,", "Ann\tBob\tCy", "Name\nAnn, Bob, Cy"],
    "Ann|Bob|Cy|Di|Ed": ["Ann, Bob, Cy,\nDi, Ed"],
    "Mia|Mia": ["Mia\nMia", "Name,ID\nMia,1\nMia,2", "Name,Class\nMia,4B\nMia,4B"],
    "张伟(大)|张伟(小)": ["张伟(大) 张伟(小)", "班级：四1班 班主任：王老师\n张伟(大)\n张伟(小)"],
    "P1|Pupil 1000": ["P1\nPupil 1000", "Name,ID\nP1,1\nPupil 1000,2"],
    "An Na|Anna": ["An Na\nAnna"],
    "Mia F|Mia M|Pupil 1|Sum|Page": ["Mia F\nMia M\nPupil 1\nSum\nPage"],
    "欧阳娜娜|李男": ["欧阳 娜娜\n李 男"],
    "Tess Okoro": ['"Okoro, Tess"', "1. Okoro, Tess", "Name\nOkoro, Tess"],
    "Al King Jr.|Tess Okoro": ["King, Al, Jr.\nOkoro, Tess"],
}


@pytest.mark.parametrize(
    ("text", "expected"), [(text, expected) for expected in LISTS for text in LISTS[expected]]
)
def test_a_list_is_read_and_written_back(read, text, expected):
    found = read(text)
    assert names(found) == expected
    cells = [pupil.cells for pupil in found.pupils]
    again = read(list_text(found.columns, cells))
    assert (names(again), again.columns) == (expected, found.columns)
    assert [pupil.cells for pupil in again.pupils] == cells


def test_only_identifying_columns_are_kept():
    found = read_class_list(ROSTERS / "canvas.csv", None, print)
    assert found.columns == ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")
    assert found.points_row == ("    Points Possible", "", "", "", "")
    assert found.left_out == ("Quiz 1 (501)",)
    cells = ("Okoro, Tess", "101", "S0017", "tokoro", "4B")
    assert found.pupils[0] == ("Tess Okoro", "Okoro", ("S0017", "101", "tokoro"), "4B", cells)


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("No.,Name,Parent e-mail,School ID\n1,Ann,p@example.org,77", ()),
        ("E-mail,Name,Student No.\na@example.org,Ann,007", ("007", "a@example.org")),
        ("ID,Name\n17.0,Ann", ("17",)),
        ("编号,姓名,身份证号\n20230101,林小禾,110101", ("20230101",)),
        ("20230101 林小禾 13800138000", ("20230101",)),
        ("01 林小禾", ()),
        ("Name,ID,Email\nAnn,1,home@example.org\nBob,2,home@example.org", ("1",)),
    ],
)
def test_ids(read, text, ids):
    assert read(text).pupils[0].school_ids == ids


def test_lines_that_are_passed_over_are_told(read):
    notes = []
    read("Spring,\nName,ID\nAnn,1\n,2\n1 pupil,", notes.append)
    assert [note.split()[1] for note in notes] == ["1", "4", "5"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no names"),
        ("Name,ID\n", "no names"),
        ("1\n2\n", "no names"),
        ("Okoro\tTess\nVale\tRuben", "which part"),
        ("Foo,Bar,Baz\nAnn,Lee,Red", "which part"),
        ("1 林小禾 林大海\n2 吴桐 吴江", "which part"),
        ("Ann Lee, Bob Ray\nCy Fox, Di Day", "which part"),
        ("Person,Gender\nAnn,F\nBob,M", "No heading says"),
        ("Name,ID\nOkoro, Tess,17", "quotation marks"),
        ("Ann\n" * 5001, "at most 5000"),
        ("Ann\n" * 50_000, "at most 5000"),
        ("a" * 101, "more than 100"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@pytest.mark.parametrize("encoding", ["gb18030", "utf-16", "utf-8-sig"])
def test_encodings(tmp_path, encoding):
    path = tmp_path / "list.csv"
    path.write_text("学号,姓名,性别\n1,林小禾,女\n2,吴桐,男\n", encoding=encoding)
    assert names(read_class_list(path, None, print)) == TWO_CHINESE


def test_a_workbook(tmp_path):
    book = pytest.importorskip("openpyxl").Workbook()
    for row in [["Oak School"], [], ["ID", "Name"], [17.0, "Okoro, Tess"], ["007", "Ruben Vale"]]:
        book.active.append(row)
    book.create_sheet("Notes").append(["Bring cards"])
    book.save(path := tmp_path / "list.xlsx")
    found = read_class_list(path, None, print)
    assert names(found) == TWO
    assert [pupil.school_ids for pupil in found.pupils] == [("17",), ("007",)]
    book["Notes"].append(["Name"])
    book.save(path)
    with pytest.raises(InputError, match="Several sheets"):
        read_class_list(path, None, print)


@pytest.mark.parametrize(
    ("kind", "headings"),
    [
        ("name", "Prénom|Nom|Nom de famille|Nombre|Nombre del alumno|Apellidos|Vorname|Nachname"),
        ("other", "Timestamp|Horodateur|Marca temporal|Zeitstempel|提交时间|時間戳記|Submitted at"),
        ("id", "Nom d'utilisateur|Nombre de usuario|Benutzername"),
        ("", "Nombre de cartes"),
    ],
)
def test_headings_of_answer_files(kind, headings):
    assert {kind_of(heading) for heading in headings.split("|")} == {kind}
