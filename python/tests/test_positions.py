import dataclasses
import pickle
import xml.etree.ElementTree as ET

import numpy as np
import pytest

import noughts
from noughts import Position

CELLS = [[1, -1, 0], [0, 1, 0], [0, 0, -1]]


@pytest.mark.parametrize(
    "board",
    [
        "xo--x---o",
        CELLS,
        [["X", "O", None], [None, "X", None], [None, None, "O"]],
        ("XO.", ".X.", "..O"),
        list("XO  X   O"),
        [np.array(row) for row in CELLS],
        [[np.int64(cell) for cell in row] for row in CELLS],
        np.array(CELLS, np.float32),
        np.array(CELLS).ravel(),
        np.asfortranarray(CELLS),
        np.array([list("XO."), list(".X."), list("..O")]),
        Position("XO./.X./..O"),
    ],
    ids=repr,
)
def test_every_form_of_a_board_is_the_same_position(board):
    position = Position(board)
    assert (str(position), position.to_array().tolist()) == ("XO./.X./..O", CELLS)
    assert {position} == {Position("XO./.X./..O")}


def test_text_that_disagrees_with_its_board_gets_a_warning():
    with pytest.warns(UserWarning, match="row"):
        assert Position("  a b c\n0 X . .\n1 . O .\n2 . . .").board == "X../.O./..."


def test_symbols_name_a_boards_own_marks():
    for board in ([[1, 0, -1], [-1, 1, -1], [-1, -1, 0]], np.array([1, 0, -1, -1, 1, -1, -1, -1, 0])):
        assert Position(board, symbols="1,0,-1").board == "XO./.X./..O"


def test_rows_and_columns_are_not_swapped():
    position = Position("4x3", k=3).play((0, 3), 4, "b3")
    assert (position.board, position.size, position.shape) == ("...X/O.../.X..", "4x3", (3, 4))
    assert Position(np.asarray(position), k=3) == Position(np.ravel(position), k=3, size="4x3") == position
    assert np.flatnonzero(~position.legal).tolist() == [3, 4, 9]


def test_a_position_survives_its_repr_and_a_pickle():
    position = Position("O.../..../..../....", k=3, first="o")
    assert eval(repr(position)) == pickle.loads(pickle.dumps(position)) == position != Position("4x4")


def test_results_pickle():
    results = [noughts.analyze("X../.O./..X"), noughts.review("a1 b1 b2"), noughts.solve("3x3")]
    assert pickle.loads(pickle.dumps(results)) == results
    opponent = noughts.Opponent("easy", seed=5)
    assert pickle.loads(pickle.dumps(opponent)).reply("3x3") == opponent.reply("3x3")


def assert_holds(ours, theirs):
    """Every key of the command's record is an attribute, with the same value."""
    if isinstance(theirs, dict):
        for key, value in theirs.items():
            assert_holds(getattr(ours, key), value)
    elif isinstance(theirs, list):
        for pair in zip(ours, theirs, strict=True):
            assert_holds(*pair)
    else:
        assert ours == theirs


@pytest.mark.parametrize("board", ["X../.O./..X", "XXX/OO./...", "XO./.../...", "3x3"])
def test_an_analysis_is_the_command_s_record(board, command):
    assert_holds(noughts.analyze(board), *command("analyze", board))


def test_a_review_is_the_command_s_records(command):
    review = noughts.review([0, (1, 1), "c3", "c1", np.int64(6), "a2", "b3"])
    assert_holds(review.moves, command("review", "a1 b2 c3 c1 a3 a2 b3"))
    assert review.deciding.cell == "c1"
    assert review == noughts.review("1.a1 b2 2.c3 c1? 3.a3 a2 4.b3") == noughts.review("a1b2c3c1a3a2b3")
    assert repr(review).startswith("<Review a1 b2 c3 c1? a3 a2 b3: ")


def test_five_in_a_row_has_its_shapes(command):
    board = "XOXOXO/OXOXOX/.XXX../OOXOOX/OXOXOO/X....."
    analysis = noughts.analyze(board)
    assert_holds(analysis, *command("analyze", board))
    assert any(move.why.forcing_line and move.why.makes for move in analysis.moves)


def test_a_solution_has_the_command_s_keys(command):
    [record] = command("solve", "4x4", "-k", 3, "--threads", 1)
    assert_holds(dataclasses.replace(noughts.solve("4x4", k=3, threads=1), seconds=record["seconds"]), record)


def test_an_unproven_analysis_has_no_score():
    analysis = noughts.analyze("9x9", time_limit=0.01)
    assert (analysis.result, analysis.score, analysis.best, analysis.complete) == ("unknown", None, None, False)
    solution = noughts.solve("9x9", time_limit=0.01)
    assert (solution.result, solution.cannot_win, list(solution.no_win_within)) == ("unknown", "O", ["X"])
    assert not noughts.Opponent(time_limit=0.01).reply("9x9").proven


def words(svg):
    return [text.text for text in ET.fromstring(svg).findall(".//{*}text")]


def test_pictures_show_what_is_asked_for():
    position = Position("X../.O./..X")
    assert words(position._repr_svg_()) == ["a", "1", "b", "c", "2", "3", "O to move, 3 in a row."]
    assert position.svg(values=True) == noughts.analyze(position)._repr_svg_()
    assert words(position.svg(values=True)).count("Draw") == 4
    assert position.svg(explain="c1") == noughts.explain(position, "c1")._repr_svg_()
    assert "X must block at a3" in " ".join(words(position.svg(values=True, explain="c1")))


def test_an_unproven_position_has_an_opinion():
    analysis = noughts.analyze(noughts.Position("15x15").play("h8"), top=3, time_limit=0.05)
    assert analysis.result == "unknown"
    assert 0 < analysis.opinion.x_chance == analysis.opinion.moves[0].x_chance < 1
    assert [move.line[0] == move.cell for move in analysis.opinion.moves] == [True] * 3
    assert noughts.analyze("3x3", top=3).opinion is None
    with pytest.raises(ValueError, match="top"):
        noughts.analyze("3x3", top=0)


def test_a_win_by_threats_has_its_line():
    position = noughts.Position("15x15").play("h8", "a1", "i8", "o1", "j8", "a15")
    assert position.play(*(step.cell for step in noughts.solve(position).forcing_line)).outcome == "X"


def test_a_review_has_missed_wins_and_chances():
    assert [move.ply for move in noughts.review("a1 a2 b1 b2 a3 b3 c3").missed_wins] == [5, 6, 7]
    assert 0 < noughts.review("h8 h9", size="15x15", time_limit=0.01).moves[0].x_chance < 1


def test_the_opponent_follows_a_proof(tmp_path):
    proof = tmp_path / "proof"
    lemma = "lemma X.O/.O./..X X moves X wins play a3 pass play a2 if a2 play b3 end"
    proof.write_text(f"noughts-proof 2 X.O/.O./..X rules freestyle k 3 first X result X\n{lemma}\n")
    opponent = pickle.loads(pickle.dumps(noughts.Opponent(proof=proof)))
    assert opponent.reply("X.O/.O./..X").cell == "a3"
    with pytest.raises(ValueError, match="the proof is for 3x3"):
        opponent.reply("4x4")
    proof.write_text(proof.read_text().replace("if a2 play b3", ""))
    with pytest.raises(ValueError, match="not valid"):
        noughts.Opponent(proof=proof)
