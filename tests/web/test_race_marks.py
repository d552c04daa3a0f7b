"""A class book follows the room of a race, and keeps what the teacher has decided."""

import pytest
from conftest import serving
from racing import Race
from teachers import Browser

CLASS = "Mei Lin\n李华\nMax Hunt\nPriya Shah\nJack Hill"
ANSWERS = ["1*2*3*4", "6+6+6+6"]


class ClassRace(Race):
    """`solved` has the hands that each player solves."""

    def __init__(self, teacher, solved):
        link = teacher.link.replace("&rules", f"&inbox={teacher.inbox}&rules")
        super().__init__(teacher.address, list(solved), hands=None, set=link)
        for question, text in enumerate(ANSWERS, 1):
            self.next(phase="reveal" if question > 1 else "lobby")
            for player, hands in enumerate(solved.values()):
                if question in hands:
                    self.answer(player, question, text)
            self.next(phase="playing")
        self.next()

    def key(self, name):
        view = self.get(self.host).json()
        return next(row["key"] for row in view["players"] + view["removed"] if row["name"] == name)

    def control(self, verb, player, **more):
        self.post("controls", self.host, do=verb, key=self.key(player), **more).raise_for_status()


def book(teacher):
    """The marks that count, and the names on the papers that wait."""
    scores = teacher.scores(teacher.key).items()
    marks = {name: own[0] for name, own in scores if own and "/" in own[0]}
    return marks, [paper["name"] for paper in teacher.view(teacher.key)["waiting"]]


def papers(teacher):
    teacher.books = {teacher.key: teacher.ask("book_text", key=teacher.key)["text"]}
    [row] = teacher.register(teacher.key).rows()
    teacher.books = {}
    return {paper.came.name: paper.id for paper in row.kept()}


def place(teacher, name, pupil):
    to = teacher.pupil(teacher.key, pupil)
    teacher.act(teacher.key, "place", of=papers(teacher)[name], to=to)


@pytest.fixture
def teacher(server):
    return Browser(server).with_class(CLASS)


def test_a_rename_moves_the_one_paper(teacher):
    race = ClassRace(teacher, {"Mei": [1, 2]})
    assert book(teacher) == ({}, ["Mei"])
    race.control("rename", "Mei", name="李华")
    assert book(teacher) == ({"李华": "2 / 2"}, [])
    race.control("rename", "李华", name="Nobody")
    assert book(teacher) == ({}, ["Nobody"])
    race.control("rename", "Nobody", name="Mei Lin")
    assert (book(teacher), list(papers(teacher))) == (({"Mei Lin": "2 / 2"}, []), ["Mei Lin"])


def test_in_a_class_with_no_list_the_wrong_name_leaves_no_pupil(server):
    teacher = Browser(server)
    reply = teacher.ask("set_hands", link="hands=1+2+3+4,6+6+6+6")
    teacher.key, teacher.link = reply["key"], reply["link"]
    teacher.inbox = teacher.ask("classes")["inboxes"][teacher.key]
    ClassRace(teacher, {"Mie": [1]}).control("rename", "Mie", name="Mei")
    assert teacher.scores(teacher.key) == {"Mei": ["1 / 2"]}


def test_a_removal_takes_the_paper_of_that_race_alone_until_it_is_undone(teacher):
    ClassRace(teacher, {"Max Hunt": [1]})
    race = ClassRace(teacher, {"Max Hunt": [1, 2]})
    race.control("remove", "Max Hunt")
    assert book(teacher) == ({"Max Hunt": "1 / 2"}, [])
    race.control("restore", "Max Hunt")
    assert book(teacher) == ({"Max Hunt": "2 / 2"}, [])


@pytest.mark.parametrize("is_placed", [False, True])
def test_a_merge_leaves_one_paper(teacher, is_placed):
    race = ClassRace(teacher, {"Priya Shah": [1], "priya shah": [2]})
    if is_placed:
        place(teacher, "priya shah 2", "Priya Shah")
    race.control("merge", "priya shah 2")
    assert (book(teacher), list(papers(teacher))) == (({"Priya Shah": "2 / 2"}, []), ["Priya Shah"])


def test_what_the_teacher_decided_in_the_book_stands(teacher):
    race = ClassRace(teacher, {"Mei": [1], "Max Hunt": [1, 2], "Jack Hill": [2]})
    place(teacher, "Mei", "Mei Lin")
    teacher.act(teacher.key, "remove", of=papers(teacher)["Max Hunt"])
    jacks = papers(teacher)["Jack Hill"]
    race.control("rename", "Mei", name="李华")
    race.control("rename", "Max Hunt", name="Priya Shah")
    for name in ("李华", "Priya Shah", "Jack Hill"):
        race.control("remove", name)
    race.control("restore", "Priya Shah")
    assert book(teacher) == ({"Mei Lin": "1 / 2"}, [])
    teacher.act(teacher.key, "restore", of=jacks)
    race.control("rename", "Priya Shah", name="Max")
    assert book(teacher) == ({"Mei Lin": "1 / 2", "Jack Hill": "1 / 2"}, [])


def test_a_paper_that_a_new_list_placed_still_follows_its_name(teacher):
    race = ClassRace(teacher, {"Zoe Park": [1]})
    teacher.set_list(f"{CLASS}\nZoe Park", teacher.key)
    assert book(teacher) == ({"Zoe Park": "1 / 2"}, [])
    race.control("rename", "Zoe Park", name="Mei Lin")
    assert book(teacher) == ({"Mei Lin": "1 / 2"}, [])


def test_to_delete_a_pupil_for_good_spares_a_paper_that_once_had_her_name(teacher):
    race = ClassRace(teacher, {"李华": [1], "Max Hunt": [2]})
    race.control("rename", "李华", name="Mei")
    for name in ("李华", "Max Hunt"):
        teacher.act(teacher.key, "erase", of=teacher.pupil(teacher.key, name))
    race.control("rename", "Max Hunt", name="Jack Hill")
    assert book(teacher) == ({}, ["Mei"])
    assert "李华" not in teacher.ask("book_text", key=teacher.key)["text"]


def test_endless_renames_cannot_fill_the_book(teacher):
    race = ClassRace(teacher, {"0": [1]})
    for number in range(40):
        race.control("rename", str(number), name=str(number + 1))
    assert teacher.ask("book_text", key=teacher.key)["text"].count('"kind":"paper"') == 30
    assert book(teacher) == ({}, [])


def test_a_remembered_name_places_a_paper_only_if_it_is_like_the_pupils(teacher):
    ClassRace(teacher, {"Poo Face": [], "Mei": []})
    place(teacher, "Poo Face", "Jack Hill")
    place(teacher, "Mei", "Mei Lin")
    ClassRace(teacher, {"Poo Face": [1, 2], "Mei": [1], "Max Hunt": []})
    teacher.set_list(f"{CLASS}\nZoe Park", teacher.key)
    marks = {"Mei Lin": "1 / 2", "Max Hunt": "0 / 2", "Jack Hill": "0 / 2"}
    assert book(teacher) == (marks, ["Poo Face"])
    assert teacher.view(teacher.key)["waiting"][0]["likely"][0][1] == "Jack Hill"


def test_a_second_mei_may_be_either_whatever_she_was_last_time(server):
    teacher = Browser(server).with_class("Mei Lin\nMei Wong\nBo")
    ClassRace(teacher, {"Mei": [1], "mei": [1, 2]})
    place(teacher, "Mei", "Mei Lin")
    [paper] = teacher.view(teacher.key)["waiting"]
    assert [name for _id, name in paper["likely"]] == ["Mei Wong", "Mei Lin"]
    place(teacher, "mei 2", "Mei Lin")
    ClassRace(teacher, {"Mei": [], "mei": [], "Bo": []})
    assert book(teacher)[1] == ["Mei", "mei 2"]


def test_the_race_of_another_class_gives_no_mark_to_a_namesake(teacher):
    other = teacher.set_list("Max Hunt\nRaj Patel\nLeo King", name="4B")
    race = ClassRace(teacher, {"Max Hunt": [1, 2], "Raj": [1], "Leo King": []})
    race.control("rename", "Raj", name="Raj Patel")
    teacher.set_list(f"{CLASS}\nZoe Park", teacher.key)
    assert book(teacher) == ({}, ["Max Hunt", "Raj Patel", "Leo King"])
    teacher.act(teacher.key, "move", of=papers(teacher)["Max Hunt"], to=other)
    assert teacher.scores(other)["Max Hunt"] == ["2 / 2"]
    assert {each["tier"] for each in teacher.view(other)["pupils"]} == {"Core"}
    ClassRace(teacher, {"Max Hunt": [1], "Batman": [], "Robin": []})
    assert book(teacher)[0] == {"Max Hunt": "1 / 2"}


def test_a_race_sets_no_tier_and_a_blank_in_it_is_no_miss(teacher):
    ClassRace(teacher, {"Max Hunt": [1, 2], "Jack Hill": []})
    view = teacher.view(teacher.key)
    assert ({each["tier"] for each in view["pupils"]}, view["missed"]) == ({"Core"}, [])


def test_a_race_that_is_ended_early_marks_the_hands_that_were_played(teacher):
    link = teacher.link.replace("&rules", f"&inbox={teacher.inbox}&rules")
    race = Race(teacher.address, ["Max Hunt"], hands=None, set=link)
    race.next()
    race.answer(0, 1, ANSWERS[0])
    assert race.post("controls", race.host, do="end").json()["phase"] == "over"
    assert book(teacher) == ({"Max Hunt": "1 / 1"}, [])


def test_two_races_of_one_day_are_told_apart_by_their_time(teacher):
    for time in ("09:30", "14:05"):
        teacher.ask("set_hands", key=teacher.key, count=5, time=time)
    titles = [lesson["title"] for lesson in teacher.view(teacher.key)["lessons"]]
    assert titles == ["Week 1", "Race 09:30", "Race 14:05"]


@pytest.mark.slow
def test_the_book_follows_the_room_after_a_restart(tmp_path):
    with serving(data=tmp_path) as address:
        teacher = Browser(address).with_class(CLASS)
        race = ClassRace(teacher, {"李华": [1, 2], "Max Hunt": [1]})
    with serving(data=tmp_path) as address:
        race.connect(address)
        teacher.client.base_url = address
        race.control("rename", "李华", name="Mei Lin")
        race.control("remove", "Max Hunt")
        assert book(teacher) == ({"Mei Lin": "2 / 2"}, [])
