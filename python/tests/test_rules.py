"""`rules=` and `turn=`, and that our records are the command's."""

import dataclasses
import pickle

import numpy as np
import pytest

import noughts
from noughts import Position

TWO_THREES = "O.O.O..../........./........./....X..../...X.X.../....X..../........./........./........O"
STACKED = "..../..../.O../OXX."


def holds(result, record):
    """Whether every key of the command's record is an attribute with its value."""
    if isinstance(record, dict) and dataclasses.is_dataclass(result):
        return all(holds(getattr(result, key), value) for key, value in record.items() if key != "seconds")
    if isinstance(record, list):
        return len(result) == len(record) and all(map(holds, result, record))
    return result == record


@pytest.mark.parametrize("rules", ["freestyle", "gravity", "exact"])
def test_every_key_of_the_command_is_an_attribute(command, rules):
    flags, keywords = ["-k", 3, "--rules", rules, "--threads", 1], {"k": 3, "rules": rules, "threads": 1}
    assert holds(noughts.analyze(STACKED, **keywords), command("analyze", STACKED, *flags)[0])
    assert holds(noughts.solve(STACKED, score=True, **keywords), command("solve", STACKED, "--score", *flags)[0])
    review = noughts.review("b4 a4 c4 b3 d4", size="4x4", **keywords)
    assert holds(review.moves, command("review", "b4 a4 c4 b3 d4", "--size", "4x4", *flags))
    assert review.moves[0].position == Position("4x4", 3, rules=rules)


def test_the_same_board_is_labelled_by_its_own_rules():
    board = Position("XX.X./...../...../OO..O", 3)
    values = [noughts.label([board.to_array()], k=3, rules=rules).best[0, 2] for rules in ("freestyle", "exact")]
    assert values == [True, False]
    with pytest.raises(ValueError, match="the position has rules='freestyle', but 'exact'"):
        noughts.analyze(board, rules="exact")
    with pytest.raises(ValueError, match="row 1 is of another game"):
        noughts.label([Position("4x4"), Position("4x4", rules="gravity")])


def test_moves_under_gravity_are_columns():
    position = Position(STACKED, 3, rules="gravity")
    assert position.play("4") == position.play(3, notation="column") == position.play("d4")
    assert noughts.Opponent().reply(position).column == 4
    assert noughts.label([position]).by_column().best.tolist() == [[False, False, False, True]]
    assert noughts.review([1, 0, 2, 1], size="4x4", k=3, rules="gravity", notation="column").moves[3].cell == "b3"
    with pytest.raises(ValueError, match="would fall past d1 to d4"):
        position.play(3)


def test_a_function_that_returns_columns_is_audited():
    opponent = noughts.Opponent(time_limit=None)
    report = noughts.audit(lambda at: opponent.reply(at).column - 1, "3x3", rules="gravity", board="position")
    assert (report.verdict, report.rules) == ("perfect", "gravity")


def test_a_stacked_array_is_not_taken_for_five_in_a_row():
    board = Position(rules="connect4").play("4", "4").to_array()
    for call in (lambda: noughts.solve(board), lambda: noughts.label(board[None])):
        with pytest.raises(ValueError, match='rules="connect4"'):
            call()


def test_renju_forbids_cells():
    position = Position(TWO_THREES, rules="renju")
    analysis = noughts.analyze(position, time_limit=0.05)
    assert (position.forbidden, analysis.forbidden, analysis.fouls) == (["e5"], ["e5"], ["double_three"])
    assert not position.legal[position.index("e5")]


def test_a_set_up_position_keeps_its_turn():
    position = Position("XX./.../...", turn="o")
    assert (position.to_move, position.set_up) == ("O", True)
    assert eval(repr(position)) == pickle.loads(pickle.dumps(position)) == noughts.solve(position).position == position
    boards = np.array([position.to_array(), position.play("c1").to_array()])
    assert noughts.label(boards, turn="x").best[0, 2]
    assert noughts.label([position, Position("X../.../...")]).value.tolist() == [-1, 0]
