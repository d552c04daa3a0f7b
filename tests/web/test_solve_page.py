"""What Solve asks of Python."""

import json
import re
from datetime import date
from itertools import combinations_with_replacement, islice

import pytest
from conftest import assert_refused

import make24
from make24.engine.analysis.hints import hinted_solution
from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError
from make24.engine.model.expression import steps
from make24.engine.model.presets import PRESETS
from make24.engine.notation.spec import puzzle_of
from make24.engine.notation.writing import operation_text
from make24.play.player.daily import daily_hand
from make24.play.player.peeks import note_peek
from make24.play.player.practice import act
from make24.play.sets.puzzle_set import read_set
from make24.web.page.config import config
from make24.web.page.routes import handle
from make24.web.site.precomputed import classic_answers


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


class Player:
    """One who looks things up under Solve, and plays."""

    saved = None

    def send(self, **action):
        saved, self.view = act(self.saved, {"today": "2027-01-01"} | action, Budget())
        self.saved = json.loads(json.dumps(saved))
        return self.view

    def act(self, do, **action):
        return self.send(do=do, round=self.view["id"], turn=self.view["turn"], **action)

    def peek(self, numbers, rules="classic", target=24, **seen):
        peek = {"puzzle": {"numbers": numbers, "rules": rules, "target": target}} | seen
        self.saved = json.loads(json.dumps(note_peek(self.saved, peek, Budget())[0]))


@pytest.mark.parametrize("is_open", [True, False])
@pytest.mark.parametrize(
    ("target", "targets", "points"),
    [(24, "", 0), (10, "", 100), (24, "1-5", 100), (24, "25-30", 100), (24, "1-24", 0)],
)
def test_only_a_look_at_its_own_target_costs_a_round(is_open, target, targets, points):
    player = Player()
    if is_open:
        player.send(do="open", link="cards=1+2+3+4")
    player.peek("4 3 2 1", target=target, targets=targets)
    player.send(do="open", link="cards=1+2+3+4")
    assert player.act("play", move="1*2*3*4")["score"]["points"] == points


@pytest.mark.parametrize("is_open", [True, False])
@pytest.mark.parametrize(
    ("counts", "points"), [([1], 75), ([1, 2, 1, 2], 50), ([3], 25), ([9], 25)]
)
def test_a_hint_under_solve_costs_what_it_does_in_the_round(is_open, counts, points):
    player = Player()
    if is_open:
        player.send(do="open", link="cards=1+2+3+4")
    for count in counts:
        player.peek("4 3 2 1", hints=count)
    player.send(do="open", link="cards=1+2+3+4")
    taken = make24.hints("1 2 3 4")[: min(max(counts), 3)]
    assert all(json.dumps(hint) in json.dumps(player.view) for hint in taken)
    assert player.act("play", move="1*2*3*4")["score"]["points"] == points


def test_a_hint_is_paid_for_once_wherever_it_was_taken():
    player = Player()
    player.send(do="open", link="cards=1+2+3+4")
    player.act("hint")
    player.peek("1 2 3 4", hints=1)
    player.peek("1 2 3 5", hints=3)
    player.act("hint")
    assert player.act("play", move="1*2*3*4")["score"]["points"] == 50


def test_a_hint_counts_against_the_daily_hand():
    hand = daily_hand(date(2027, 1, 1)).hand
    player = Player()
    player.peek(hand, hints=2)
    player.send(do="daily")
    assert player.act("play", move=str(make24.solve(hand)))["score"]["points"] == 50


@pytest.mark.parametrize("is_open", [True, False])
@pytest.mark.parametrize(
    ("rules", "move", "points"), [("whole", "no solution", 0), ("classic", "8/(3-8/3)", 100)]
)
def test_no_solution_is_an_answer_under_its_own_rules_alone(is_open, rules, move, points):
    assert handle("explain", {"numbers": "3388", "rules": "whole"}, Budget())["is_unsolved"]
    player = Player()
    if is_open:
        player.send(do="open", link=f"cards=3+3+8+8&rules={rules}")
    player.peek("8 3 8 3", "whole", is_unsolved=True)
    player.send(do="open", link=f"cards=3+3+8+8&rules={rules}")
    assert player.act("play", move=move)["score"]["points"] == points


def assert_one_story(hand, **options):
    reply = handle("explain", {"numbers": list(map(str, hand))} | options, Budget())
    rating, hints = make24.difficulty(hand, **options), make24.hints(hand, **options)
    if not rating:
        assert reply["ideas"] == []
        return
    first = reply["ideas"][0]
    assert [*reply["hints"], f"The answer: {first['text']}"] == hints
    assert reply["rating"]["text"] == str(rating)
    assert make24.check(first["text"], hand, **options)
    if reply["complete"]:
        assert len(reply["ideas"]) == len(list(make24.solutions(hand, **options)))
    made = list(map(operation_text, steps(hinted_solution(puzzle_of(reply["fields"]), Budget()))))
    if named := re.search("(ends in|the main step is|the rest is) (.*)", rating.why):
        assert named[2] in (made[-1:] if named[1] == "ends in" else made), hand


@pytest.mark.parametrize("step", [20, pytest.param(1, marks=pytest.mark.slow)])
@pytest.mark.parametrize("rules", ["classic", "whole"])
def test_the_rating_the_hints_and_the_first_idea_tell_one_story(rules, step):
    for hand in islice(combinations_with_replacement(range(1, 14), 4), 0, None, step):
        assert_one_story(hand, rules=rules)


@pytest.mark.parametrize("seeds", [1, pytest.param(10, marks=pytest.mark.slow)])
@pytest.mark.parametrize("rules", PRESETS)
def test_one_story_in_each_game(rules, seeds):
    for seed in range(seeds):
        puzzle = make24.deal(seed, rules=rules)
        assert_one_story(puzzle.numbers, target=str(puzzle.target), rules=rules)


def test_one_story_in_decimals():
    assert_one_story(["5", "0.5", "3", "3"], target="1", rules="train")
    assert make24.hints("5 0.5 3 3", 1, "train")[-1] == "The answer: 5 ÷ 0.5 − 3 × 3 = 1"


def test_present_and_the_end_of_a_round_begin_with_the_hinted_idea():
    reply = handle("present", {"link": "hands=1+3+9+9"}, Budget())
    assert reply["ideas"] == [["9 ÷ 3 = 3", "9 − 1 = 8", "3 × 8 = 24"]]
    player = Player()
    player.send(do="open", link="cards=1+3+9+9")
    (idea,) = player.act("skip")["ending"]["ideas"]
    assert "".join(idea["formula"]) == "9 ÷ 3 × (9 − 1) = 24"


@pytest.mark.parametrize("typed", ["1 2 3 4 = 1-20", "1234＝1～20", "1 2 3 4 target: 1 to 20"])
def test_a_hand_may_end_with_a_range(cli, typed):
    table = handle("explain", {"numbers": "1 2 3 4", "target": "1-20"}, Budget())
    assert len(table["rows"]) == 20
    for boxed in ("", "24", "1–20"):
        assert handle("explain", {"numbers": typed, "target": boxed}, Budget()) == table
    assert cli("reach", typed).stdout == cli("reach", "1234", "--targets", "1-20").stdout
    assert_refused(cli("reach", typed, "--targets", "1-9"), "--targets")
    assert_refused(cli("solve", typed), "make24 reach")


@pytest.mark.parametrize(("own", "boxed"), [("1-20", "7"), ("1-20", "1-9"), ("10", "1-9")])
def test_two_goals_are_refused(own, boxed):
    with pytest.raises(InputError, match="box for the target"):
        handle("explain", {"numbers": f"1 2 3 4 = {own}", "target": boxed}, Budget())


@pytest.mark.parametrize("rules", ["train", "ten", "year"])
@pytest.mark.parametrize("plate", ["41-23", "41 - 23", "41–23", "４１－２３", "41ー23", "4-1-2-3"])
def test_a_number_plate_is_its_digits(cli, rules, plate):
    reply = handle("explain", {"numbers": f"{plate} = 10", "rules": rules}, Budget())
    assert reply["title"] == "4 1 2 3 → 10"
    solved = cli("solve", "4 1 2 3", "--rules", rules).stdout
    assert cli(plate, "--rules", rules).stdout == solved != ""


def test_a_dash_makes_no_plate_elsewhere(cli):
    assert_refused(cli("solve", "41-23"), "41-23")
    assert_refused(cli("solve", "10-4-3-2", "--rules", "ten"), "10-4-3-2")
    assert str(make24.solve("41 -23", 18, "train")) == "41+(-23)"
