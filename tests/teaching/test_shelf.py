"""The class books as the page asks for them."""

import json
import time
from itertools import count, permutations
from urllib.parse import parse_qsl

import pytest
from conftest import ROOT, cases
from handing_in import WEEK_1, WEEK_2, hand_in
from teachers import Device

import make24
from make24.engine.analysis.difficulty import rate
from make24.engine.model.budget import Budget
from make24.play.sets.attempts import Attempt, Entry
from make24.play.sets.puzzle_set import PuzzleSet, deal_set, read_set
from make24.teaching.paper.options import STARTING_POINTS
from make24.teaching.reading import hand_ins


@pytest.fixture
def device():
    return Device()


@pytest.fixture
def classes(device):
    return device.set_list("Mia\nAnn", name="4A"), device.set_list("Mia\nBo", name="4B")


def ask(route, **body):
    return Device().ask(route, **body)


def marks(*links):
    device = Device()
    return device.lesson(device.collect(*links)["key"])["marks"]


def test_a_link_finds_its_own_class_whichever_is_open(device, classes):
    first, second = classes
    links = [device.set_hands(key, WEEK_1) for key in classes]
    assert links[0] != links[1]
    device.collect(hand_in("Mia", 2, links[0]), hand_in("Mia", 1, links[1]), key=first)
    assert [device.scores(key)["Mia"] for key in (first, second)] == [["2 / 2"], ["1 / 2"]]


def test_an_old_link_that_fits_two_classes_waits_and_can_be_moved(device, classes):
    first, second = classes
    reply = device.collect(hand_in("Mia", 2), hand_in("Ann", 1, WEEK_2))
    assert [each["name"] for each in reply["strays"]] == ["Mia"]
    assert device.scores(first) == {"Mia": ["–"], "Ann": ["1 / 3"]}
    lesson = device.collect(hand_in("Mia", 2), key=first, is_placed=True)["lesson"]
    [paper] = device.lesson(first, lesson)["papers"]
    change = device.act(first, "move", of=paper["id"], to=second)["change"]
    assert all(each in change["text"] for each in ("4A", "4B", "Week 1"))
    assert [device.scores(key)["Mia"][-1] for key in classes] == ["–", "2 / 2"]
    device.act(first, "undo", of=change["action"])
    assert [device.scores(key)["Mia"] for key in classes] == [["–", "2 / 2"], []]


def test_a_late_hand_in_for_a_removed_class_stays_with_it(device, classes):
    first, second = classes
    link = device.set_hands(first, WEEK_1)
    device.act(first, "remove", of="class")
    assert "removed" in device.collect(hand_in("Mia", 2, link), key=second)["notes"][0]
    assert not device.collect(hand_in("Ann", 2))["strays"]
    device.act(first, "restore", of="class")
    assert [device.scores(key)["Mia"] for key in classes] == [["2 / 2"], []]


def test_a_lesson_takes_only_its_own_hands(device, classes):
    link = device.set_hands(classes[0], WEEK_1)
    own = hand_in("Mia", 2, link.replace("6+6+6+6", "1+1+4+6"))
    assert "not those" in device.collect(own)["strays"][0]["reason"]
    assert device.scores(classes[0])["Mia"] == [""]


def test_hand_ins_on_a_new_device_merge_into_the_class_that_set_them(device, classes):
    phone, link = Device(), device.set_hands(classes[1], WEEK_1)
    key = phone.collect(hand_in("mia", 1, link), hand_in("Bo", 2, link))["key"]
    assert device.load(phone.books[key]) == classes[1]
    assert device.scores(classes[1]) == {"Mia": ["1 / 2"], "Bo": ["2 / 2"]}
    assert device.view(classes[1])["name"] == "4B"


def test_the_teacher_places_chooses_and_removes(device):
    key = device.set_list("1. Mei Lin\n2. Ben")
    device.collect(hand_in("Mei Lin", 2), hand_in("mei l", 1))
    [waiting] = device.view(key)["waiting"]
    [(pupil, name)] = waiting["likely"]
    assert (name, device.scores(key)["Mei Lin"]) == ("Mei Lin", ["2 / 2"])
    device.act(key, "place", of=waiting["id"], to=pupil)
    device.collect(hand_in("MEI L", 3, WEEK_2))
    assert device.scores(key)["Mei Lin"] == ["2 / 2", "3 / 3"]
    device.act(key, "choose", of=waiting["id"])
    assert device.scores(key)["Mei Lin"][0] == "1 / 2"
    device.act(key, "remove", of=waiting["id"])
    device.collect(hand_in("mei l", 1))
    assert device.scores(key)["Mei Lin"][0] == "2 / 2"


def test_a_spelling_that_two_pupils_might_use_is_not_remembered(device):
    key = device.set_list("Mia Chen\nMia Roth")
    device.collect(hand_in("Mia", 2))
    [waiting] = device.view(key)["waiting"]
    device.act(key, "place", of=waiting["id"], to=waiting["likely"][0][0])
    device.collect(hand_in("Mia", 1, WEEK_2))
    assert len(device.view(key)["waiting"]) == 1


def test_a_list_is_shown_before_it_is_kept_and_a_correction_keeps_her_term(device):
    reply = device.ask(
        "class_list", given={"text": "序号\t姓名\t性别\n1\t林小和\t女\n2\t周子墨\t男"}
    )
    assert [each["name"] for each in reply["reading"]["pupils"]] == ["林小和", "周子墨"]
    assert not device.books and "性别" in reply["reading"]["notes"][0]
    key = device.set_list("林小和\n周子墨")
    device.collect(hand_in("林小和", 2))
    text = device.ask("typed_list", key=key)["text"].replace("和", "禾")
    same = [device.pupil(key, "林小和")]
    reading = device.ask("class_list", key=key, given={"text": text}, same=same)["reading"]
    assert "林小和 → 林小禾" in reading["text"]
    device.set_list(text, key, same=same)
    assert device.scores(key) == {"林小禾": ["2 / 2"], "周子墨": ["–"]}


def test_what_is_deleted_for_good_never_comes_back(device, classes):
    key = classes[0]
    link = device.set_hands(key, WEEK_1)
    device.collect(hand_in("Ann", 2, link))
    home = Device(device.books)
    home.collect(hand_in("Ann", 1, link))
    device.act(key, "erase", of=device.pupil(key, "Ann"))
    device.load(home.books[key])
    device.collect(hand_in("Ann", 2, link))
    assert "Ann" not in device.books[key] and "1*2" not in device.books[key]
    device.act(key, "erase", of="class")
    device.load(home.books[key])
    assert "Mia" not in device.books[key] and "4A" not in device.books[key]


TICKS = {
    "nothing": ([], "–"),
    "all": ([{"do": "all"}], "2 / 2"),
    "cross": ([{"do": "wrong", "place": 1}], "1 / 2"),
    "total": ([{"do": "total", "text": "0"}], "0 / 2"),
    "absent": ([{"do": "absent"}], "away"),
    "present": ([{"do": "present"}], ""),
}


@pytest.mark.parametrize("before", ["nothing", "all"])
@pytest.mark.parametrize(("earlier", "later"), list(permutations(["cross", "total", "absent"], 2)))
def test_of_two_computers_the_later_mark_stands(
    device, classes, monkeypatch, before, earlier, later
):
    key, clock = classes[0], count(time.time_ns(), 10**9)
    monkeypatch.setattr(time, "time_ns", lambda: next(clock))
    lesson = read_set(device.set_hands(key, WEEK_1)).lesson_id

    def tick(computer, name):
        ticks = [each | {"pupil": device.pupil(key, "Ann")} for each in TICKS[name][0]]
        assert computer.act(key, "tick", of=lesson, ticks=ticks)["faults"] == []

    tick(device, before)
    home = Device(device.books)
    tick(device, earlier)
    tick(home, later)
    device.load(home.books[key])
    home.load(device.books[key])
    assert device.scores(key)["Ann"] == home.scores(key)["Ann"] == [TICKS[later][1]]
    if later == "absent":
        tick(device, "present")
        assert device.scores(key)["Ann"] == [TICKS[earlier][1]]


def test_the_page_says_what_a_file_will_change(device, classes):
    body = {"key": classes[1], "answers": {"name": "Quiz.csv", "text": "Name,1 2 3 4\nMia,1*2*3*4"}}
    before, plan = dict(device.books), device.ask("mark", **body)["plan"]
    assert device.books == before and plan["can_add"]
    assert all(each in plan["text"] for each in ("4B", "Quiz (2027-01-12)", "Missing: Bo"))
    assert plan["text"].startswith(device.ask("enter", **body)["change"]["text"])
    other = {"text": "Name,1 2 3 4\nMia,1*2*3*4\nAnn,"}
    assert "4A" in device.ask("mark", key=classes[1], answers=other)["plan"]["text"]
    plan = device.ask("mark", **body, rules="whole")["plan"]
    assert not plan["can_add"] and "Lesson for these marks" in plan["text"]


def test_another_classes_totals_are_refused_though_a_lesson_is_chosen(device):
    device.set_list("Mia\nAnn\nBen", name="4A")
    key = device.set_list("Mia\nBo", name="4B")
    lesson = read_set(device.set_hands(key, WEEK_1)).lesson_id
    answers = {"text": "Name,Score\nMia,0\nAnn,1\nBen,1"}
    plan = device.ask("mark", key=key, lesson=lesson, answers=answers)["plan"]
    assert not plan["can_add"] and "4A" in plan["text"]


def test_the_page_says_that_a_lower_mark_will_not_count(device, classes):
    device.ask("enter", key=classes[1], answers={"text": "Name,1 2 3 4\nMia,1*2*3*4"})
    plan = device.ask("mark", key=classes[1], answers={"text": "Name,1 2 3 4\nMia,1+2+3+4"})["plan"]
    assert "another paper counts: Mia 0 / 1" in plan["text"] and "corrects" in plan["text"]


def test_a_newcomer_of_a_like_name_gets_no_leavers_marks_unasked(device):
    key = device.set_list("王小明\n李华")
    device.ask("enter", key=key, answers={"text": "Name,1 2 3 4\n王小明,1*2*3*4"})
    for unsaid in (None, ["", "?"]):
        with pytest.raises(make24.InputError, match="王小红"):
            device.set_list("李华\n王小红", key, same=unsaid)
    device.set_list("李华\n王小红", key, same=["", ""])
    assert device.scores(key)["王小明"] == ["1 / 1"] != device.scores(key)["王小红"]


def test_an_odd_hand_in_spoils_no_other(device, monkeypatch):
    monkeypatch.setattr(hand_ins, "_SECONDS_FOR_A_HAND_IN", 0.3)
    hands = ",".join(f"{n}+97+89+83+79+73:{987_654_000 + n}" for n in range(1, 201))
    entries = [Entry(moves=["no solution"])] * 200
    odd = f"#result?{Attempt(read_set(f'hands={hands}&allow=power'), 'Odd', entries).link}"
    key = device.collect(odd, hand_in("Mei", 2))["key"]
    assert device.scores(key)["Mei"][1] == "2 / 2"


def term(device, results):
    """One pupil's lessons, each with a tier's letter and how many of eight were right."""
    for week, (letter, right) in enumerate(results):
        link = deal_set({"seed": week + 1}, 8, Budget()).link
        link = link.replace("&rules", f"&version={letter}&tiers=3&rules")
        key = device.collect(hand_in("Mei", right, link))["key"]
    return device.view(key)["pupils"][0]


@pytest.mark.parametrize(
    ("results", "trend"),
    [
        ("B8 B7 B1", ""), ("B6 B6 B5 B5", "steady"), ("B7 B8 B3 B4", "down"), ("B3 B4 B7 B6", "up"),
        ("B8 B8 C4 C5", "steady"), ("A8 A7 B7 B7", "up"), ("B3 B3 A7 A8", "steady"),
    ],
)  # fmt: skip
def test_a_trend_needs_four_lessons_and_allows_for_the_tier(device, results, trend):
    assert term(device, [(each[0], int(each[1])) for each in results.split()])["trend"] == trend


def test_the_next_sheet_repeats_no_hand_and_suggests_tiers(device):
    links = hand_in("Mei", 3, WEEK_2), hand_in("Ben", 0, WEEK_2), hand_in("Ben", 1)
    view = device.view(device.collect(*links)["key"])
    assert [each["tier"] for each in view["pupils"]] == ["Extension", "Support"]
    sets = [
        read_set(link)
        for _letter, link in ask("plan", **dict(parse_qsl(view["next"]["link"])))["sets"]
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


@pytest.mark.parametrize(("hints", "sign"), [(0, "✓"), (1, "✓*"), (2, "✓*")])
def test_one_hint_is_enough_to_show_an_answer_as_hinted(hints, sign):
    assert marks(hand_in("Mei", 2, hints=hints))["pupils"][0]["cells"][0]["sign"] == sign


def test_an_old_book_opens_whole_and_merges_with_its_old_copy(device):
    text = (ROOT / "tests/cases/book-1.json").read_text()
    key = device.load(text)
    assert device.scores(key) == {"Mei Lin": ["2 / 2*", "1 / 3"], "Ben": ["1 / 2", "–"]}
    device.collect(hand_in("mei l", 3, WEEK_2))
    assert device.load(text.replace('"Ben"]', '"Ben","Cy"]')) == key and len(device.books) == 1
    assert device.scores(key)["Mei Lin"] == ["2 / 2*", "3 / 3"] and len(device.scores(key)) == 3
    with pytest.raises(make24.InputError, match="newer"):
        device.load(device.books[key].replace('"version":2', '"version":3'))


def test_old_books_show_the_marks_that_they_showed():
    """The last release wrote these books, and said what each shows."""
    for case in cases("old-books.jsonl"):
        device = Device({"1": json.dumps(case["book"])})
        shown = {
            name: [s if "/" in s else None for s in own] for name, own in device.scores("1").items()
        }
        assert shown == case["scores"]


def test_no_code_is_printed_that_only_this_computer_can_open():
    sheet = {"count": "2", "seed": "1", "qr": "1"}
    assert "No QR code" in ask("plan", **sheet, address="http://127.0.0.1:8024/")["notes"][0]
    assert ask("worksheet", **sheet, address="http://localhost/")["versions"][0]["qr"] is None
    assert ask("worksheet", **sheet, address="http://10.0.0.5/")["versions"][0]["qr"]
