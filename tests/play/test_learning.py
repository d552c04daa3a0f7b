"""Stages, the staircase, Today, the record, and hints that keep their word."""

import json
import random
from itertools import combinations_with_replacement, pairwise
from math import log
from statistics import mean

import pytest
from conftest import ROOT, assert_refused
from hypothesis import given
from hypothesis import strategies as st
from learners import Learner, stored
from playing import acted, junk, played
from pypdf import PdfReader

import make24
from make24.engine.dealing.stage_hands import file_text, puzzles_of
from make24.engine.dealing.stages import STAGES
from make24.engine.model.budget import Budget
from make24.engine.model.randomness import SeededRandom
from make24.engine.notation.puzzles import read_puzzle
from make24.engine.notation.spec import short_fields
from make24.engine.notation.writing import step_texts
from make24.play.player import guided
from make24.play.player.guided import GuidedAction
from make24.play.player.log import Hand
from make24.play.player.peeks import note_peek
from make24.play.player.runs import Finished, deal_run, start_run, update_record
from make24.play.player.staircase import Path, easier_steps, own_steps
from make24.play.round.state import Round
from make24.play.sets import playing as set_play
from make24.play.sets.puzzle_set import read_set

LAST = len(STAGES)


@pytest.mark.parametrize("stage", STAGES, ids=lambda stage: stage.title)
def test_each_stage_has_ten_puzzles_and_an_example_that_can_be_tapped(stage):
    dealt = {make24.deal(seed, stage=stage.number).identity for seed in range(80)}
    assert len(dealt) >= 10
    assert all(make24.solve(puzzle) for puzzle in puzzles_of(stage))
    assert guided.worked_example(stage)[0].identity not in dealt
    view = guided.act(GuidedAction(stage=stage.number), Budget())
    while view["taps"]:
        places = {card["slot"]: place for place, card in enumerate(view["board"]["table"])}
        move = [places.get(tap, tap) for tap in view["taps"]]
        action = GuidedAction("play", move, stage.number, moves=view["moves"])
        view = stored(guided.act(action, Budget()))
    assert (view["board"]["outcome"], view["done"]) == ("won", stage.cards - 1)


def test_the_stages_of_the_24_game_rise_by_the_beginners_formula():
    def score(hand):
        par = make24.difficulty(hand).seconds
        return 0.65 * log(par - 3.5) - 0.43 * bool(make24.solve(hand, ops="+-"))

    classic = [puzzles_of(s) for s in STAGES if (s.cards, s.targets) == (4, range(24, 25))]
    means = [mean(score(puzzle.numbers) for puzzle in each) for each in classic]
    assert 2 * len(classic) >= LAST
    assert all(earlier < later for earlier, later in pairwise(means))


@pytest.mark.slow
def test_the_file_of_stage_hands_is_up_to_date():
    assert (ROOT / "src/make24/engine/dealing/stage_hands.txt").read_text() == file_text()


def test_a_stage_serves_deal_play_and_worksheet(cli, tmp_path):
    puzzle = make24.deal(5, stage=2)
    assert cli("deal", "--stage", 2, "--seed", 5).stdout == f"{puzzle}\n"
    game = cli("play", "--stage", 2, "--seed", 5, stdin=f"{make24.solve(puzzle)}\n").stdout
    assert "Stage 2: Take away" in game and "Correct" in game
    assert len(set(cli("deal", "--stage", LAST, "--count", 15).stdout.splitlines())) == 15
    for stage in (STAGES[0], STAGES[6], STAGES[-1]):
        run = cli("worksheet", "-o", "a.pdf", "--stage", stage.number, "--questions", "a.jsonl")
        assert run.returncode == 0, run.stderr
        rows = map(json.loads, (tmp_path / "a.jsonl").read_text().splitlines())
        printed = {read_puzzle(row["cards"], row["target"], "").identity for row in rows}
        assert len(printed) >= 15 and printed <= {p.identity for p in puzzles_of(stage)}
        text = "".join(page.extract_text() for page in PdfReader(tmp_path / "a.pdf").pages)
        assert stage.title in text and f"--stage {stage.number}" in text


@pytest.mark.parametrize("command", ["deal", "play", "worksheet -o a.pdf"])
def test_a_stage_fixes_its_own_cards_target_and_rules(cli, command):
    for number in (0, LAST + 1):
        assert_refused(cli(*command.split(), "--stage", number), f"1 to {LAST}")
    for other in (
        "--level 2",
        "--cards 3",
        "--target 9",
        "--rules classic",
        "--ops +-",
        "--large 1",
    ):
        assert_refused(cli(*command.split(), "--stage", 1, *other.split()), other.split()[0])


def test_the_library_refuses_what_a_stage_fixes():
    for options in ({"stage": LAST + 1}, {"stage": True}, {"stage": 1, "level": 1}):
        with pytest.raises(make24.InputError, match="stage"):
            make24.deal(**options)


def test_make_10_deals_digits_in_any_order():
    puzzle = make24.deal(3, rules="ten")
    assert (puzzle.target, len(puzzle.numbers), max(puzzle.numbers) <= 9) == (10, 4, True)
    assert make24.check("(1/9+1)*9", "9 9 1 1", rules="ten")
    assert not make24.check("(1/9+1)*9", "9 9 1 1", rules="train")


def test_three_clean_wins_go_up_a_miss_goes_down_and_a_hint_does_neither():
    learner = Learner(stage="16")
    assert learner.view["shows_example"]
    for results, wins in [("ww", 2), ("h", 2), ("s", 0), ("wwww", 4), ("m", 0), ("w" * 8, 8)]:
        assert not learner.play(results)["has_passed"]
        assert learner.view["wins"] == (wins, 9)
    assert learner.play("w")["next_label"] == "Stage 17: Two parts"
    assert learner.send("next")["shows_example"]
    assert (learner.saved["path"]["passed"], learner.saved["path"]["stage"]) == ([16], 17)


@pytest.mark.parametrize("skill", [0.3, 0.5, 0.7])
def test_the_staircase_settles_near_four_wins_in_five(skill):
    """For a learner whose chance falls steadily with the step."""
    stage, path, luck, results = STAGES[15], Path(), random.Random(1), []
    steps = len(easier_steps(stage) + own_steps(stage))
    for _ in range(3000):
        height = path.place_in(stage)[0] / (steps - 1)
        results.append(luck.random() < 0.79 + 0.7 * (skill - height))
        path.record(stage, stage, "clean" if results[-1] else "missed")
    assert 0.74 < mean(results) < 0.85


def test_a_missed_hands_kind_comes_back_and_no_hand_repeats_soon():
    path, rng, stage = Path(), SeededRandom(1), STAGES[13]
    missed = path.deal(stage, rng)
    path.record(stage, missed.stage, "missed")
    later = []
    for _ in range(8):
        later.append(path.deal(STAGES[14], rng))
        path.record(STAGES[14], later[-1].stage, "helped")
    assert [deal.purpose for deal in later] == ["", "", "again", *[""] * 5]
    assert later[2].stage == stage
    assert len({deal.puzzle for deal in [missed, *later]}) == 9


def test_testing_out_and_replaying():
    learner = Learner(test="2")
    assert not learner.play("wm")["has_passed"]
    assert learner.send("next")["stage"] == 1
    learner.send("open", test="2")
    assert learner.play("www")["has_passed"]
    assert (learner.saved["path"]["passed"], learner.send("next")["stage"]) == ([*range(1, 8)], 8)
    wins = learner.send("open", stage="2")["day"]["wins"]
    learner.play("w")
    assert (learner.view["day"]["stage"], learner.view["day"]["wins"]) == (8, wins)


def test_a_second_tap_or_a_reload_counts_nothing_twice():
    learner = Learner(stage="9")
    turn = learner.view["turn"]
    learner.play("w")
    assert "another tab" in learner.send("skip", turn=turn)["notice"]
    assert learner.send("open", stage="9")["wins"][0] == 1
    assert record(learner.saved)[1]["totals"]["rounds"] == 1


def test_five_wins_make_a_day_count():
    learner = Learner(stage="16")
    for day, results, run in [(1, "wwmww", 0), (1, "h", 1), (2, "wwwww", 2), (5, "w", 0)]:
        learner.today = f"2027-01-0{day}"
        learner.play(results)
        assert learner.view["day"]["run"] == run
    assert learner.view["day"]["best_run"] == 2


@given(st.data(), junk)
def test_no_damaged_field_stops_the_path(data, value):
    learner = Learner(stage="9")
    learner.play("m")
    parts = [learner.saved[name] for name in ("path", "lesson", "calendar")]
    part = data.draw(st.sampled_from([*parts, *learner.saved["logs"].values()]))
    part[data.draw(st.sampled_from(sorted(part)))] = value
    learner.send("open")
    assert learner.play("mw")["remark"]


def test_progress_of_version_3_opens_whole():
    old = json.loads((ROOT / "tests/cases/progress-3.json").read_text())
    saved, view = acted(old, do="open", today="2027-01-02")
    assert (view["notice"], view["day"]["run"], saved["is_introduced"]) == ("", 1, True)
    for name in old.keys() - {"version", "rounds", "techniques", "days", "daily", "settings"}:
        assert saved[name] == old[name]
    assert {e["code"]: [e["met"], e["unaided"]] for e in view["record"]} == old["techniques"]
    assert [day for day, _seconds in view["days"]] == list(old["days"])
    assert view["totals"]["solved"] == old["score"]["solved"]
    assert old["settings"].items() <= saved["settings"].items()
    assert saved["dailies"] == {old["daily"]["date"]: old["daily"]["result"]}
    assert [
        then.items() <= now.items()
        for then, now in zip(old["rounds"], saved["rounds"], strict=True)
    ] == [True] * 2
    assert (len(view["hints"]), len(view["table"])) == (1, 3)


def record(saved, result="", **fields):
    saved, view = update_record(saved, Finished("2027-01-01", result, **fields), Budget())
    return stored(saved), view


def answers(link):
    return [str(make24.solve(puzzle)) for puzzle in read_set(link).puzzles]


def test_the_record_counts_every_way_of_playing_once():
    learner = Learner(stage="1")
    learner.play("wm")
    saved, view = acted(learner.saved, do="open", link="cards=4+6")
    saved, _view = acted(saved, view, do="play", move="4*6")
    for _twice in range(2):
        saved, _view = record(saved, played("hands=4+6,3+8", "4*6", "finish")["result"])
        saved, view = record(saved, race="ABCDE", hands=10, solved=7, first_tries=4)
    assert (view["totals"]["solved"], view["totals"]["rounds"]) == (10, 15)
    assert results(saved)[-10:] == ["clean"] * 4 + ["slipped"] * 3 + ["missed"] * 3


def results(saved):
    return [Hand(*each).result for log in saved["logs"].values() for each in log["hands"]]


def looked_up(saved, puzzle, **more):
    return stored(note_peek(saved, {"puzzle": short_fields(puzzle)} | more, Budget())[0])


@pytest.mark.parametrize("more", [{}, {"hints": 1}, {"targets": "1-100"}])
def test_a_hand_that_she_looks_up_is_no_clean_win(more):
    learner = Learner(test="2")
    learner.saved = looked_up(learner.saved, learner.puzzle, **more)
    learner.play("www")
    assert (results(learner.saved), learner.saved["path"]["passed"]) == (
        ["helped", "clean", "clean"],
        [],
    )
    saved, _view, link = start_run(None, 2, Budget())
    saved = looked_up(saved, read_set(link).puzzles[0], **more)
    saved, view = record(saved, played(link, *answers(link))["result"])
    assert (view["bests"], results(saved)) == ({}, ["helped"] + ["clean"] * 9)


def test_a_hand_that_she_met_before_a_run_spoils_no_best(monkeypatch):
    run = deal_run(2, Budget())
    monkeypatch.setattr("make24.play.player.runs.deal_run", lambda *_given: run)
    saved, _view, link = start_run(looked_up(None, run.puzzles[0]), 2, Budget())
    assert record(stored(saved), played(link, *answers(link))["result"])[1]["is_new_best"]


@pytest.mark.parametrize("elsewhere", [{"stage": "2"}, {"test": "2"}])
def test_to_leave_a_hand_after_a_wrong_finish_is_a_miss(elsewhere):
    learner = Learner(stage="6")
    learner.send("open", **elsewhere)
    learner.send("open", stage="6")
    learner.finish_wrongly()
    learner.send("open", stage="6")
    assert results(learner.saved) == []
    learner.send("open", **elsewhere)
    assert (results(learner.saved), learner.saved["path"]["stage"]) == (["missed"], 1)


def test_only_a_run_that_was_dealt_to_the_player_can_be_her_best():
    saved, _view, link = start_run(None, 2, Budget())
    result = played(link, *answers(link))["result"]
    assert record(None, result)[1]["bests"] == {}
    assert (
        record(saved, played(link, *answers(link)[:5], *["skip"] * 5)["result"])[1]["bests"] == {}
    )
    saved, view = record(saved, result)
    assert (view["bests"], view["is_new_best"], view["days"]) == (
        {"2": "0:50.0"},
        True,
        [("2027-01-01", 5)],
    )
    _saved, view = record(saved, played("hands=4+6&timed=1&level=2", "4*6")["result"])
    assert (view["bests"], view["is_new_best"]) == ({"2": "0:50.0"}, False)


def test_skipping_never_beats_solving_and_my_own_link_is_no_rival():
    def run(link, rival, verb, tenths, saved=None):
        action = {"link": link, "rival": rival, "move": "4*6", "tenths": tenths}
        for each in ("open", "start", verb):
            turn = saved["turn"] if saved else 0
            saved, view = set_play.act(stored(saved), action | {"do": each, "turn": turn}, Budget())
        return saved, view

    link = "hands=4+6&timed=1"
    friend = run(link, "", "play", 900)[1]["result"]
    assert "solved 1, and wins" in run(link, friend, "skip", 10)[1]["remarks"]
    saved, view = run(link, friend, "play", 100)
    assert "by 80.0 seconds" in view["remarks"]
    assert run(link, view["result"], "open", 0, saved)[1]["rows"][0]["rival"] == 90


def test_a_hint_that_was_bought_stays_in_sight_and_is_not_sold_again():
    hands = (hand for hand in combinations_with_replacement(range(1, 10), 4) if make24.solve(hand))
    for hand in list(hands)[::5]:
        start = Round(read_puzzle(hand, 24, "classic"))
        first = step_texts(make24.solve(hand))[0]
        bought = start.play(first, Budget()).hint(Budget())
        back = bought.undo()
        assert any(bought.message in text for text in back.coaching(Budget()).in_sight), hand
        assert back.hint(Budget()).message != bought.message, hand


def test_a_dead_end_says_how_far_back_and_is_charged_once():
    saved, view = acted(None, do="open", link="cards=2+7+8+9")
    for action in ({"do": "play", "move": "2*7"}, {"do": "play", "move": "14+9"}, {"do": "hint"}):
        saved, view = acted(saved, view, **action)
    assert view["hints"] == ["This is a dead end. Go back 2 steps, to 2 7 8 9."]
    assert len(acted(saved, view, do="back")[1]["table"]) == 4
    saved, view = acted(*acted(saved, view, do="undo"), do="hint")
    assert (view["back_label"], saved["rounds"][0]["hints"]) == ("Go back", 1)


def test_costs_are_on_the_board_and_a_shared_hand_can_be_left():
    saved, view = acted(*acted(None, do="open", link="cards=4+6"), do="play", move="4*6")
    saved, view = acted(*acted(saved, do="open", link="cards=3+8"), do="play", move="3+8")
    assert (view["can_leave"], view["cost"]) == (
        True,
        "Each mistake costs 10. This hand is now worth 90.",
    )
    saved, view = acted(saved, view, do="next")
    assert (view["score"]["streak"], view["skip_label"]) == (1, "Skip (ends streak)")
    saved, view = acted(saved, view, do="skip")
    assert "ends your streak of 1" in view["ending"]["remarks"]
    assert "only practice" in acted(saved, do="open", link="cards=6+4")[1]["cost"]


def test_a_round_waits_while_another_game_is_played():
    saved, mine = acted(*acted(None, do="open"), do="hint")
    saved, other = acted(saved, do="game", settings={"rules": "countdown"})
    saved, again = acted(saved, do="game", settings={"rules": "classic"})
    assert (len(other["table"]), again["id"], again["hints"]) == (6, mine["id"], mine["hints"])


def test_a_daily_hand_that_was_won_stays_won():
    saved, view = acted(None, do="daily")
    answer = make24.solve([card["value"] for card in view["table"]])
    saved, _view = acted(saved, view, do="play", move=str(answer))
    for card in range(20, 40):
        saved, _view = acted(saved, do="open", link=f"cards={card}+1")
    assert acted(saved, do="daily")[1]["outcome"] == "won"


def test_a_huge_number_is_shown_by_its_ends():
    saved, view = acted(None, do="open", link="cards=4444&rules=fours")
    _saved, view = acted(*acted(saved, view, do="play", move=[0, "^", 1]), do="play", move=[0, "!"])
    assert (view["table"][0]["value"], view["message"]) == ("85781…000", "256! = 85781…000")
