"""Ten minutes of Learn as a lesson of a class book."""

import json

import pytest
from handing_in import WEEK_1
from teachers import Browser, Device

from make24.engine.model.errors import InputError
from make24.play.sets.attempts import pack
from make24.play.sets.tasks import read_hand_in


def hand_in(link, name, stage, wins):
    reply = Device().ask("task", link=link, name=name, stage=stage, wins=wins)
    return f"https://example.org/#result?{reply['result']}"


def with_lesson():
    device = Device()
    key = device.set_list("Mei Lin\nBen Ode", name="4A")
    return device, key, device.ask("set_learn", key=key)["link"]


def test_setting_it_is_named_given_once_a_day_and_can_be_undone():
    device, key, link = with_lesson()
    assert device.ask("set_learn", key=key)["link"] == link
    last = device.view(key)["last"]
    assert last["text"] == "4A: New lesson: Learn (2027-01-12)."
    assert device.act(key, "undo", of=last["action"])["view"]["lessons"] == []


def test_the_paper_with_most_wins_counts_and_a_strange_name_waits():
    device, key, link = with_lesson()
    papers = [("Mei Lin", 5, 7), ("mei lin", 5, 2), ("Zed", 1, 0)]
    for _again in range(2):
        device.collect(*(hand_in(link, *each) for each in papers))
    assert device.scores(key) == {"Mei Lin": ["Stage 5, wins: 7"], "Ben Ode": ["–"]}
    [waiting] = device.view(key)["waiting"]
    device.act(key, "place", of=waiting["id"], to=device.pupil(key, "Ben Ode"))
    assert device.lesson(key)["learning"]["pupils"] == [["Mei Lin", 5, 7], ["Ben Ode", 1, 0]]


def test_it_changes_no_marks_and_no_next_step():
    device, key, link = with_lesson()
    lesson = device.ask("next_lesson", key=key)["lesson"]
    mei = device.pupil(key, "Mei Lin")
    device.act(key, "tick", of=lesson, ticks=[{"do": "all", "pupil": mei}])

    def outcome():
        view = device.view(key)
        return (
            view["next"] | {"link": view["next"]["link"].partition("seed")[0]},
            [(each["tier"], each["trend"], each["missed"]) for each in view["pupils"]],
            device.ask("workbook", key=key, is_csv=True),
            device.ask("reports", key=key),
            device.ask("slips", key=key, lesson=lesson),
        )

    before, device.today = outcome(), "2027-01-13"
    later = device.ask("set_learn", key=key)["link"]
    device.collect(hand_in(link, "Mei Lin", 2, 0), hand_in(later, "Ben Ode", 9, 30))
    device.today = "2027-01-12"
    assert outcome() == before
    assert device.ask("workbook", key=key)["workbook"]
    with pytest.raises(InputError, match="no hands"):
        device.ask("slips", key=key, lesson=device.lesson(key)["lesson"]["id"])


def test_a_paper_moves_to_another_class_and_goes_with_its_pupil():
    device, key, link = with_lesson()
    other = device.set_list("Zed Ray", name="4B", nonce="other")
    device.collect(hand_in(link, "Zed Ray", 3, 4))
    device.act(key, "move", of=device.view(key)["waiting"][0]["id"], to=other)
    assert device.scores(other) == {"Zed Ray": ["Stage 3, wins: 4"]}
    device.act(other, "erase", of=device.pupil(other, "Zed Ray"))
    assert "Zed" not in device.books[other]


def test_a_hand_in_of_a_class_that_is_not_here_is_placed_only_by_the_teacher():
    link, device = with_lesson()[2], Device()
    key = device.set_list("Mei Lin", name="5C", nonce="other")
    own = hand_in(link, "Mei Lin", 3, 4)
    assert len(device.collect(own)["strays"]) == 1
    device.collect(own, key=key, is_placed=True)
    assert device.scores(key) == {"Mei Lin": ["Stage 3, wins: 4"]}


@pytest.mark.parametrize("numbers", [[0, 1], [99, 1], [1, -1], [1, 10**9], ["1", 1], [1.0, 1], [1]])
def test_impossible_numbers_are_refused(numbers):
    with pytest.raises(InputError):
        read_hand_in(pack([with_lesson()[2], "Mei", numbers]))


def test_a_cut_link_and_an_empty_name_are_refused():
    device, _key, link = with_lesson()
    with pytest.raises(InputError, match="cut short"):
        device.ask("task", link=link[:-1])
    with pytest.raises(InputError, match="name"):
        device.ask("task", link=link, name=" ", is_begun=True)


def test_the_command_line_takes_and_shows_it(cli, tmp_path):
    device, key, link = with_lesson()
    device.set_hands(key, WEEK_1)
    (tmp_path / "4a.json").write_text(device.books[key], encoding="utf-8")
    (tmp_path / "chat.txt").write_text(hand_in(link, "Mei Lin", 5, 7))
    for more in ([], ["--book", "4a.json"]):
        result = cli("grade", "chat.txt", *more)
        assert result.returncode == 0
        assert "Mei Lin · Stage 5, wins: 7" in result.stdout + result.stderr
        assert "correct" not in result.stdout + result.stderr
    assert "S5 W7" in cli("book", "4a.json").stdout
    [mei, _ben] = json.loads(cli("book", "4a.json", "--json").stdout)["pupils"]
    assert mei["scores"] == [{"stage": 5, "wins": 7, "on_her_word": True}, None]


def test_an_inbox_takes_those_of_its_own_class_alone(server):
    teacher = Browser(server).with_class("Mei Lin")
    link = teacher.ask("set_learn", key=teacher.key)["link"]
    assert teacher.send(teacher.inbox, hand_in(with_lesson()[2], "Mei Lin", 1, 1)) >= 400
    assert teacher.send(teacher.inbox, hand_in(link, "Mei Lin", 5, 7)) == 200
    assert teacher.scores(teacher.key) == {"Mei Lin": ["", "Stage 5, wins: 7"]}
