"""What Solve asks of Python."""

import json
from itertools import islice

import pytest
from conftest import assert_refused

import make24
from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError
from make24.play.player.peeks import note_peek
from make24.play.player.practice import act
from make24.play.sets.puzzle_set import read_set
from make24.web.page.config import config
from make24.web.page.precomputed import classic_answers
from make24.web.page.routes import handle


@pytest.mark.parametrize(
    "typed",
    [
        "1 2 3 4 = 10",
        "1 2 3 4=10",
        "1234＝10",
        "1 2 3 4 🟰 10",
        "1,2,3,4, Target: 10",
        "1 2 3 4 目标：10",
    ],
)
def test_a_hand_may_end_with_its_target(cli, tmp_path, typed):
    solved = cli("solve", "1 2 3 4 → 10").stdout
    assert "= 10" in solved
    assert cli("solve", typed).stdout == cli(*typed.split()).stdout == solved
    assert cli("solve", stdin=f"{typed}\n{typed}\n").stdout == 2 * solved
    assert cli("check", "1+2+3+4", "--hand", typed).returncode == 0
    assert handle("explain", {"numbers": typed}, Budget())["title"] == "1 2 3 4 → 10"
    assert handle("hands", {"file": {"text": typed}}, Budget())["text"] == "1 2 3 4 → 10"
    assert_refused(cli("solve", typed, "--target", 7), "--target")
    with pytest.raises(InputError, match="box for the target"):
        handle("explain", {"numbers": typed, "target": "7"}, Budget())


def test_targets_in_other_places(cli):
    assert "= 952" in cli("25", "50", "75", "100", "3", "6=952", "--rules", "countdown").stdout
    assert [p.target for p in read_set("hands=4+6+target:+10,4+6🟰2").puzzles] == [10, 2]
    assert make24.check("4*6 🟰 24", "4 6")
    assert_refused(cli("solve", "1 2 3 4 ="), "after the hand")


def values_made(tree):
    if "operands" not in tree:
        return []
    left, right = tree["operands"]
    return [*values_made(left), *values_made(right), tree["value"]]


@pytest.mark.parametrize("step", [60, pytest.param(1, marks=pytest.mark.slow)])
def test_each_answer_that_is_worked_out_ahead_is_the_live_one(step):
    hands = classic_answers()["hands"]
    assert (len(hands), sum(bool(answer[0]) for answer in hands.values())) == (1820, 1362)
    for hand, (level, *texts) in islice(hands.items(), 0, None, step):
        a, b, c, d = hand.split()
        live = handle("explain", {"numbers": f"{c} {a} {d} {b}"}, Budget())
        assert level == (live["rating"] or {"level": 0})["level"]
        for idea in live["ideas"][:1]:
            assert texts[0] == idea["text"]
            values = [text.rpartition(" = ")[2].replace("−", "-") for text in texts[1:]]
            assert values == values_made(idea["tree"])
        assert bool(texts) == bool(live["ideas"])


def test_the_keypad_follows_the_rules():
    def keypad(name):
        preset = config()["presets"][name]
        return " ".join(name for name, _value in preset["keys"]), preset["slots"]

    assert keypad("classic") == ("A 2 3 4 5 6 7 8 9 10 J Q K", 4)
    assert keypad("countdown") == ("1 2 3 4 5 6 7 8 9 10 25 50 75 100", 6)
    assert keypad("year") == keypad("train") == ("0 1 2 3 4 5 6 7 8 9", 4)


@pytest.mark.parametrize("is_open", [True, False])
@pytest.mark.parametrize(
    ("target", "targets", "points"),
    [(24, "", 0), (10, "", 100), (24, "1-5", 100), (24, "25-30", 100), (24, "1-24", 0)],
)
def test_only_a_look_at_its_own_target_costs_a_round(is_open, target, targets, points):
    def send(saved, **action):
        saved, view = act(saved, {"today": "2027-01-01"} | action, Budget())
        return json.loads(json.dumps(saved)), view

    saved = send(None, do="open", link="cards=1+2+3+4")[0] if is_open else None
    peek = {"puzzle": {"numbers": "4 3 2 1", "target": target}, "targets": targets}
    saved, view = send(note_peek(saved, peek, Budget())[0], do="open", link="cards=1+2+3+4")
    _saved, view = send(saved, do="play", move="1*2*3*4", round=view["id"], turn=view["turn"])
    assert view["score"]["points"] == points
