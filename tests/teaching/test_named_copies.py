"""Named copies, the support tier's first steps, and the key."""

import io
import re

import pypdfium2
import pytest
import zxingcpp
from pypdf import PdfReader

import make24
from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError
from make24.play.sets.puzzle_set import read_set
from make24.teaching.paper.content import content
from make24.teaching.paper.options import read_options
from make24.teaching.paper.printing import pdf
from make24.teaching.paper.sheet import Copy, compose_sheet

COPIES = (Copy("C", "Zoë", "p1"), Copy("A", "王小明", "p2"), Copy("C", "Ali علي", "p3"), Copy("B"))
TABLES = {"times_tables": True, "values": "1-9", "level": "1-3", "count": 8}


def sheet_of(earlier=(), **fields):
    options = read_options({"seed": "1", "count": 6} | fields, None)
    return compose_sheet(options, None, earlier, Budget(), lambda note: None)


def printed(copies=COPIES, **fields):
    return pdf(content(sheet_of(**fields)._replace(copies=copies), "", Budget()))


def texts(document):
    return [page.extract_text() for page in PdfReader(io.BytesIO(document)).pages]


def scanned(document, page):
    [code] = zxingcpp.read_barcodes(pypdfium2.PdfDocument(document)[page].render(4).to_pil())
    return read_set(code.text.partition("#set?")[2])


@pytest.mark.parametrize("tiers", ["auto", "1,2-3,4-5"])
def test_copies_have_names_and_only_the_keys_tell_the_tiers(tiers):
    *copies, support, core, extension = texts(printed(tiers=tiers))
    names = [re.search(r"Name(.*?)Class", copy, re.S)[1].strip() for copy in copies]
    assert names == ["Zoë", "王小明", "Ali □□□", ""]
    assert not re.search("Version|Support|Core|Extension|Level|★", "".join(copies))
    assert ["First step" in copy for copy in copies] == [False, True, False, False]
    assert "Support" in support and "王小明" in support and "Zoë" not in support
    assert "Core" in core and "No named copy" in core
    assert "Extension" in extension and "for Zoë, Ali □□□" in extension
    assert "spare copies are version B" in support and "make24 worksheet" not in support


@pytest.mark.parametrize(("count", "pages"), [(6, 2), (12, 2), (22, 4)])
def test_two_sided_copies_share_no_paper(count, pages):
    found = texts(printed(tiers="auto", count=count, duplex=True))
    assert [n for n, page in enumerate(found) if "Date" in page] == [*range(0, 4 * pages, pages)]
    assert "Answer key" in found[4 * pages]


def test_each_code_opens_her_own_version():
    fields = {"tiers": "auto", "link": "https://a.test/"}
    document, versions = printed(**fields), sheet_of(**fields).versions
    for page, copy in enumerate(COPIES):
        own = scanned(document, page)
        assert (own.version, own.pupil_name, own.pupil_id) == copy
        assert own.puzzles == tuple(problem.puzzle for problem in versions[copy.letter])


def test_a_long_name_is_cut_to_fit_its_code():
    name = "𠮷" * 40 + " (2)"
    own = scanned(printed((Copy("A", name, "p1"),), count=45, link="https://a.test/"), 0)
    assert (own.pupil_id, own.pupil_name) == ("p1", name[:20])


@pytest.mark.parametrize(("count", "helped"), [(3, 2), (8, 3), (20, 7)])
def test_support_begins_the_keys_first_solution(count, helped):
    sheet = sheet_of(**TABLES | {"count": count}, tiers="auto", answers="steps", decoys=1)
    support, *others = (each["problems"] for each in content(sheet, "", Budget())["versions"])
    given = [problem for problem in support if problem["first_step"]]
    assert len(given) == helped
    for problem in given:
        left, sign, right, result = problem["first_step"]["boxes"]
        assert "".join(problem["answers"][0]).startswith(f"{left} {sign} {right} = {result},")
        assert result != "24"
    assert not any(problem["first_step"] for version in others for problem in version)
    [preview] = content(sheet, "", Budget(), "questions")["versions"]
    assert [p["first_step"] for p in preview["problems"]] == [p["first_step"] for p in support]


@pytest.mark.parametrize(
    "fields", [{"tiers": "auto", "cards": 2, "targets": "5-20"}, {"versions": 3}]
)
def test_no_first_step_without_tiers_or_where_it_is_the_answer(fields):
    versions = content(sheet_of(**fields), "", Budget())["versions"]
    assert not any(problem["first_step"] for each in versions for problem in each["problems"])


@pytest.mark.parametrize("tiers", [{"tiers": "auto"}, {"tiers": "1,2,3", "level": None}])
def test_tiers_with_times_tables_need_them(tiers):
    for question in sheet_of(**TABLES | tiers).questions():
        assert not make24.solve(question.puzzle.numbers, ops="+-")


def test_adding_does_not_stand_in_for_hands_that_a_class_has_had():
    had = []
    with pytest.raises(InputError, match="different hands"):
        for _week in range(60):
            had += [each.puzzle for each in sheet_of(had, **TABLES, tiers="auto").questions()]
    assert had and not any(make24.solve(puzzle.numbers, ops="+-") for puzzle in had)


@pytest.mark.parametrize("fields", [{"ops": "+-"}, {"cards": 2, "values": "1-13", "count": 3}])
def test_times_tables_where_few_hands_can_need_them(fields):
    assert sheet_of(**TABLES | {"level": None} | fields, tiers="auto").questions()


@pytest.mark.parametrize("fields", [TABLES, {"rules": "classic", "count": 20}])
def test_the_key_shows_every_idea_after_its_last_step(fields):
    sheet = sheet_of(**fields, answers="steps")
    [version] = content(sheet, "", Budget())["versions"]
    assert max(len(problem["answers"]) for problem in version["problems"]) > 3
    for problem in version["problems"]:
        count = len(list(make24.solutions(problem["cards"], rules=sheet.options.rules.name)))
        assert len(problem["answers"]) == count == int(problem["count"].split()[0])
        for last, answer in zip(problem["last_steps"], problem["answers"], strict=True):
            assert answer[-len(last) - 2 : -2] == last


def test_the_count_says_when_ideas_are_left_out():
    [version] = content(sheet_of(**TABLES, style="cutouts"), "", Budget())["versions"]
    counts = [len(list(make24.solutions(p["cards"], rules="whole"))) for p in version["problems"]]
    cut = [(p["count"], n) for p, n in zip(version["problems"], counts, strict=True) if n > 3]
    assert cut and all(note == f"3 of {count} ideas" for note, count in cut)
    assert "3 ideas, and more" in texts(printed((), rules="countdown"))[-1]
