"""In Learn a win is earned, the child does the sums, and the record is true."""

import json
import runpy
from datetime import date, timedelta

import pytest
from conftest import ROOT
from learners import Learner, stored
from playing import acted, played

import make24
from make24.engine.dealing.stages import STAGES
from make24.engine.model.budget import Budget
from make24.play.player.days import Calendar
from make24.play.player.log import MOST_DAYS, MOST_HANDS, Hand, Log, record_of
from make24.play.player.parent_view import parent_view
from make24.play.player.runs import Finished, update_record

DAY = date(2027, 1, 1)


def record(saved, **fields):
    saved, view = update_record(saved, Finished(str(DAY), **fields), Budget())
    return stored(saved), view


def holding(cards, target, stage=6):
    learner = Learner(stage=str(stage))
    learner.hold(cards, target)
    return learner


def test_a_random_tapper_seldom_gets_through_stages_2_to_4():
    script = runpy.run_path(ROOT / "scripts/simulate_learners.py")
    assert sum(map(script["tapper_gets_through"], range(100))) < 5


def test_after_a_miss_an_early_stage_takes_eight_of_ten():
    learner = Learner(stage="2")
    assert not learner.play("wws" + "w" * 5)["has_passed"]
    assert learner.view["wins"] == (7, 8)
    assert learner.play("w")["stars"] == 2


def test_stars_can_be_bettered_and_never_fall():
    learner = Learner(stage="1")
    for results, earned, kept in [("hhhhwww", 1, 1), ("www", 3, 3), ("hwww", 2, 3)]:
        learner.send("open", stage="1")
        assert learner.play(results)["stars"] == earned
        assert learner.saved["path"]["stars"]["1"] == kept


def test_a_step_that_is_undone_or_refused_on_the_way_is_free():
    learner = holding("3 3 4 8", 24, stage=16)
    for verb, move in [("play", [0, "-", 3]), ("play", [0, "+", 1]), ("undo", "")]:
        learner.send(verb, move=move)
    learner.play("w")
    assert learner.view["wins"][0] == 1


def test_the_coach_steps_in_after_two_wrong_finishes_and_never_gives_the_answer():
    learner = holding("3 3 4 8", 24, stage=16)
    assert not learner.send("play", move="3+3+4+8")["hints"]
    for wrong in ["3*3+4+8", "3*4+3+8", "3*8+3+4", "4*8+3+3", "3*3*4*8"]:
        view = learner.send("play", move=wrong)
        assert view["hints"] and not view["ending"]
    assert "by yourself" not in learner.play("w")["remark"]
    assert "Correct" in learner.view["board"]["message"]
    assert all(each["unaided"] == 0 for each in record(learner.saved)[1]["record"])


def test_the_meter_fills_on_easier_hands_too():
    learner = Learner(stage="16")
    learner.play("mmm")
    wins = [learner.play("w") and learner.view["wins"][0] for _ in range(9)]
    assert wins == list(range(1, 10))


@pytest.mark.parametrize("move", [[0, "*", 1], "6 x 7"])
def test_a_card_stays_face_down_and_a_wrong_fact_comes_back(move):
    learner = holding("6 7 2", 44)
    view = learner.send("play", move=move)
    assert view["sum"]["question"] == "6 × 7" and "42" not in json.dumps(view)
    view = learner.send("play", move="48")
    assert view["sum"]["dots"] == {"rows": 6, "columns": 7} and "42" not in json.dumps(view)
    assert "6 × 7 = 42" in learner.send("play", move="41")["sum"]["remark"]
    assert learner.send("play", move="４２")["sum"] is None
    assert learner.send("play", move=[0, "+", 1])["board"]["outcome"] == "playing"
    assert learner.send("play", move="45")["sum"]["line"]["end"] == 44
    assert learner.send("play", move="44")["board"]["outcome"] == "won"
    assert (learner.view["wins"][0], "every sum" in learner.view["ending"]["remark"]) == (0, True)
    later = [learner.play("h") and set(learner.puzzle.numbers) for _ in range(3)]
    assert any({6, 7} <= cards for cards in later)
    assert "6 × 7" in parent_view(learner.saved, DAY, Budget())["about_facts"]


def test_a_win_with_every_sum_right_is_clean():
    learner = holding("3 4 2", 14)
    for move in ([0, "*", 1], "12", [0, "+", 1], "14"):
        learner.send("play", move=move)
    assert learner.view["wins"][0] == 1


def test_to_guess_the_target_for_the_last_card_is_a_wrong_finish():
    learner = holding("3 4 2", 14)
    for move in ([0, "+", 1], "7", [0, "+", 1], "14"):
        learner.send("play", move=move)
    learner.send("undo")
    learner.play("w")
    assert (learner.view["board"]["outcome"], learner.view["wins"][0]) == ("won", 0)


@pytest.mark.parametrize(
    ("stage", "setting", "asks"),
    [(4, "", False), (5, "", True), (13, "", True), (14, "", False), (7, "off", False),
     (1, "on", True), (21, "on", True)],
)  # fmt: skip
def test_a_setting_turns_the_sums_on_or_off(stage, setting, asks):
    learner = Learner({"version": 5, "sums": setting}, stage=str(stage))
    assert bool(learner.send("play", move=[0, "+", 1])["sum"]) == asks


@pytest.mark.parametrize("stage", STAGES[:-1], ids=lambda stage: stage.title)
def test_a_miss_is_played_in_steps_with_no_brackets(stage):
    learner = Learner(stage=str(stage.number))
    while not learner.view["ending"]:
        assert "(" not in "".join(learner.send("hint")["hints"])
    boards = learner.view["ending"]["boards"]
    assert [len(board["table"]) for board in boards] == list(range(stage.cards, 0, -1))
    assert boards[-1]["table"][0]["value"] == str(learner.puzzle.target)
    assert "(" not in str([[each["table"], each["message"]] for each in boards])


def test_a_stage_becomes_hers_by_a_win_or_her_choice_and_not_by_a_look():
    learner = Learner(stage="12")
    learner.play("m")
    assert (learner.view["day"]["stage"], learner.view["can_adopt"]) == (1, True)
    assert learner.send("adopt")["day"]["stage"] == 12
    learner.send("open", stage="3")
    learner.play("w")
    assert learner.view["day"]["stage"] == 3


def test_a_solved_hand_outlasts_a_reload_but_not_the_day():
    learner = Learner(stage="16")
    learner.play("w")
    assert learner.send("open", stage="16")["ending"]
    learner.today = "2027-01-02"
    assert not learner.send("open", stage="16")["ending"]


def test_a_chapter_opens_tables_and_only_the_fifth_win_closes_the_day():
    learner = Learner(test="1")
    learner.send("look", table="ocean")
    assert learner.saved["table"] == ""
    assert len(learner.play("www")["tables"]) == 3
    learner.send("look", table="ocean")
    assert learner.saved["table"] == "ocean"
    assert [learner.play(each)["ends_day"] for each in "wwmw"] == [False, True, False, False]


@pytest.mark.parametrize(
    ("played_on", "run"),
    [("xxx.x", 4), ("xxx..x", 1), ("xx.xx.x", 1), ("xx.xxxxxx.x", 9), ("xxx..", 3), ("xxx...", 0)],
)
def test_one_missed_day_in_a_week_does_not_end_a_run(played_on, run):
    calendar, today = Calendar(), DAY + timedelta(len(played_on) - 1)
    calendar.add([DAY.toordinal() + n for n, sign in enumerate(played_on) if sign == "x"], today)
    assert calendar.run_on(today).length == run


def test_a_daily_hand_won_a_year_ahead_stops_no_later_one():
    saved = None
    for today, run in [("2028-01-01", 1), ("2027-01-01", 1), ("2027-01-02", 2)]:
        saved, view = acted(saved, do="daily", today=today)
        answer = make24.solve([card["value"] for card in view["table"]])
        saved, view = acted(saved, view, do="play", move=str(answer), today=today)
        assert (view["daily"]["done"], view["day"]["run"]) == (True, run)


def test_the_record_has_her_streak_her_own_speed_and_an_unfinished_run():
    learner = Learner(stage="16")
    learner.play("www")
    link = "hands=1+2+3+4,6+6+6+6,3+3+8+8&timed=1"
    begun = played(link, "1*2*3*4", "6+6+6+6")["result"]
    saved, view = record(learner.saved, result=begun, is_under_way=True)
    assert view["totals"] == {"rounds": 5, "solved": 5, "best_streak": 5, "learn_wins": 3}
    assert not view["daily"]["is_offered"] or view["day"]["stage"] >= 14
    whole = played(link, "1*2*3*4", "6+6+6+6", "skip")["result"]
    assert record(saved, result=whole)[1]["totals"]["rounds"] == 6
    assert record(None, result=whole)[1]["days"] == [(str(DAY), 5)]


def test_the_list_is_bounded_and_loses_no_count():
    log = Log()
    for number in range(1000):
        result = "missed" if number % 10 == 0 else "clean"
        log = log.with_hand(Hand(str(DAY + timedelta(number // 5)), result, "sum"))
    assert (len(log.hands), len(log.days)) == (MOST_HANDS, MOST_DAYS)
    found = record_of({"a": log})
    assert (found.total[:2], found.best_streak) == ((1000, 900), 9)
    assert found.techniques == {"sum": [1000, 900]}


def test_progress_of_version_4_opens_whole():
    old = json.loads((ROOT / "tests/cases/progress-4.json").read_text())
    view = record(old)[1]
    assert (view["notice"], view["stages"]["passed"], view["day"]["stage"]) == ("", 2, 3)
    assert (view["totals"]["solved"], view["totals"]["best_streak"]) == (8, 8)
    assert (view["day"]["wins"], view["day"]["run"]) == (5, 1)
    assert Learner(old).play("w")["has_passed"]


def test_a_parent_is_told_where_her_child_is_stuck():
    learner = Learner(stage="16")
    learner.play("wmsm")
    view = parent_view(learner.saved, DAY, Budget())
    assert "2 of 4 hands" in view["week"] and "stuck on “Stage 16" in view["stage"]
    later = parent_view(learner.saved, DAY + timedelta(7), Budget())
    assert "Last week it was 2 of 4" in later["week"]
    assert all(make24.check("; ".join(e["steps"]), e["cards"]) for e in view["sheet"])
