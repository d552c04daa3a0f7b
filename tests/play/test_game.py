import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from playing import acted

import make24
from make24.engine.analysis.ideas import ideas_of
from make24.engine.analysis.sameness import idea_key
from make24.engine.notation.puzzles import read_puzzle
from make24.engine.notation.writing import step_texts
from make24.engine.search import Budget
from make24.play.round.state import Round, Score


def played(hand, *moves, rules="classic", target=24):
    state = Round(read_puzzle(hand, target, rules))
    for move in moves:
        state = state.play(move, Budget())
    return state


@pytest.mark.parametrize(
    "moves",
    [
        ["8/(3-8/3)"],
        ["8/3", "3-8/3", "8/(1/3)"],
        ["8 ÷ 3 = 8/3", "3 − 8/3 = 1/3", "8 ÷ 1/3 = 24"],
        ["3+3", "8/(3-8/3)"],
        [(2, "/", 0), (1, "-", 0), (1, "/", 0)],
    ],
)
def test_ways_to_win(moves):
    state = played("3 3 8 8", *moves)
    assert (state.outcome, state.message, state.points) == ("won", "Correct!", 100)
    assert str(state.solution) == "8/(3-8/3)"


@pytest.mark.parametrize(
    ("move", "rules", "message"),
    [
        ("3+3+8+8", "classic", "makes 22"),
        ("3*8=25", "classic", "not 25"),
        ("8*8*8", "classic", "three times"),
        ("24", "classic", "not one of your cards"),
        ("8", "classic", "left out"),
        ("-(3*8)", "whole", "minus sign"),
        ("no solution", "classic", "Keep looking"),
        ((0, "-", 2), "whole", "below zero"),
    ],
)
def test_a_wrong_move_is_explained_and_changes_no_card(move, rules, message):
    state = played("3 3 8 8", move, rules=rules)
    assert (state.history, state.mistakes, state.outcome) == ((), 1, "playing")
    assert message in state.message


def test_hints_start_from_the_players_position():
    start = played("1 2 3 4")
    assert "dead end" in played("3 3 8 8", "3+3").hint(Budget()).message
    state = start.play("1+3", Budget())
    for _ in range(4):
        state = state.hint(Budget())
    assert make24.check(state.message, "2 4 4")
    assert (state.undo().table, state.undo().rung, start.history) == (start.table, 0, ())


def test_a_revealed_answer_earns_nothing_and_ends_the_streak():
    state = played("1 2 3 4")
    for _ in range(6):
        state = state.hint(Budget())
    won = state.play("1*2*3*4", Budget())
    assert Score(1, 1, 100, 1, 1).after(won) == Score(2, 2, 100, 0, 1)


@pytest.mark.parametrize("answer", ["(3*11+1-1)-9", "-9+11*3*1*1"])
def test_a_rearranged_answer_is_the_same_idea(answer):
    state = played("3 11 1 1 9", answer)
    ideas = ideas_of(state.puzzle, Budget())
    shown = ideas.solutions[ideas.place_of(state.solution)]
    assert idea_key(shown) == idea_key(played("3 11 9", "3*11-9").solution)


@given(oracle.puzzles(st.integers(1, 13)))
def test_typing_a_solutions_steps_wins(puzzle):
    hand, options = puzzle
    state = Round(read_puzzle(hand, **options))
    if solution := make24.solve(hand, **options):
        for line in step_texts(solution) or [str(solution)]:
            state = state.play(line, Budget())
        assert (state.outcome, state.mistakes) == ("won", 0), state


@given(
    oracle.puzzles(st.integers(1, 6)),
    st.lists(st.tuples(st.integers(0, 3), st.sampled_from("+-*/"), st.integers(0, 3)), max_size=8),
)
def test_taps_win_only_with_a_true_solution(puzzle, taps):
    hand, options = puzzle
    state = Round(read_puzzle(hand, **options))
    for i, symbol, j in taps:
        if state.outcome == "playing" and i != j and max(i, j) < len(state.table):
            state = state.play((i, symbol, j), Budget())
    solved = state.history and make24.check(state.position.latest, hand, **options)
    assert (state.outcome == "won") == bool(solved)


def test_in_countdown_only_the_latest_value_wins():
    def outcome(*moves):
        return played("100 1 2 3 4 5", *moves, rules="countdown", target=100).outcome

    assert outcome("1+2") == outcome((1, "+", 2)) == outcome((1,)) == "playing"
    assert outcome((0,)) == outcome("100") == outcome("1+2", (0,)) == "won"


def test_a_game_from_a_pipe(cli):
    hand = make24.deal(seed=7).hand
    typed = f"banana\nhint\nundo\n{make24.solve(hand)}\nskip\n"
    result = cli("play", "--seed", 7, stdin=typed, NO_COLOR="1")
    assert result.returncode == 0
    assert "\x1b" not in result.stdout
    for text in (hand, "cannot read", "Can you make", "Correct", "idea 1 of", "Solved 1 of 2"):
        assert text in result.stdout


def test_a_game_in_chinese(cli):
    result = cli("play", "--seed", 7, "--rounds", 1, "--lang", "zh-Hans", stdin="无解\n跳过\n")
    assert "这题有解" in result.stdout
    assert "共 1 题" in result.stdout


@pytest.mark.parametrize(
    ("do", "choice"),
    [("choose", {"level": "1"}), ("choose", {"rules": "ten"}), ("game", {"rules": "classic"})],
)
def test_a_practice_deals_the_24_game_until_a_level_or_a_game_is_chosen(do, choice):
    saved, view = acted(None, do="game", settings={"rules": "countdown"})
    saved, view = acted(saved, view, do="hint")
    saved, view = acted(saved, view, do="choose", settings={"technique": "fraction"})
    assert (view["target"], view["practising"]) == ("24", "a fraction on the way")
    assert make24.difficulty([card["value"] for card in view["table"]]).technique == "fraction"
    assert not acted(saved, view, do=do, settings=choice)[1]["practising"]


@pytest.mark.parametrize("do", ["game", "choose"])
def test_each_game_keeps_its_own_choices(do):
    saved, first = acted(None, do="choose", settings={"deck": "1-9", "power": True, "level": "1"})
    saved, view = acted(saved, do="game", settings={"rules": "krypto"})
    assert [view["settings"][name] for name in ("deck", "power", "level")] == ["", False, "1"]
    assert (view["label"], view["shows_rules"]) == ("Krypto", True)
    saved, view = acted(saved, do=do, settings={"rules": "classic"})
    assert (view["settings"], view["is_damaged"]) == (first["settings"], False)


def test_declare_says_when_it_would_end_a_streak():
    saved, view = acted(None, do="open", link="cards=1+2+3+4")
    saved, view = acted(saved, view, do="play", move="1*2*3*4")
    saved, view = acted(saved, do="open", link="cards=25+50+75+100+3+6&target=105&rules=countdown")
    earns = {each["label"]: each["earns_points"] for each in view["declarations"]}
    assert (earns["Declare 100"], earns["Declare 75 (ends streak)"]) == (True, False)
