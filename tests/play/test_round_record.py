"""A stored round comes back as it was."""

import json

from make24.engine.model.budget import Budget
from make24.engine.notation.puzzles import read_puzzle
from make24.play.round.moves import RoundRecord
from make24.play.round.state import Round

PUZZLE = read_puzzle("2 4 8 10", 24, "classic")


def reloaded(state):
    record = RoundRecord()
    record.keep(state)
    return RoundRecord.read(json.loads(json.dumps(vars(record)))).replay(PUZZLE, Budget())


def test_a_hint_keeps_the_position_that_it_was_bought_for():
    state = Round(PUZZLE).play("4*8", Budget()).hint(Budget()).undo()
    [shown] = reloaded(state).coaching(Budget()).in_sight
    assert [shown] == state.coaching(Budget()).in_sight and shown.startswith("For ")


def test_earlier_wins_and_the_last_wrong_try_are_kept():
    state = Round(PUZZLE).play("2+4+8+10", Budget()).again().play("2*4+8+10", Budget())
    after = reloaded(state)
    assert [str(win.solution) for win in after.earlier_wins] == ["2+4+8+10"]
    assert (after.attempt, after.message) == ("2*4+8+10", state.message)


def test_damaged_purchases_are_left_out():
    stored = {"purchases": [7, "x", [], ["x"], [1, "2+4"]]}
    assert RoundRecord.read(stored).purchases == [[1, "2+4"]]


def test_after_three_refused_moves_only_the_last_is_played():
    def table(junk):
        record = RoundRecord.read({"moves": ["?"] * junk + ["2+4", "8+10"]})
        return sorted(record.replay(PUZZLE, Budget()).position.values)

    assert (table(2), table(3)) == ([6, 18], [2, 4, 18])
