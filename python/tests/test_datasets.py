import json

import numpy as np
import pytest

import naive
import noughts


@pytest.mark.parametrize("distances", [True, False])
def test_labels_of_every_board_agree_with_minimax(distances):
    boards = naive.every_board() * 2  # The second half comes from the cache.
    labels = noughts.label(np.array(boards), size="3x3", distances=distances)
    side = np.array([naive.mover(board) for board in boards])
    score = np.array([naive.score(board) for board in boards])
    after = np.full((len(boards), 9), np.nan)
    for row, board in enumerate(boards):
        for at, successor in naive.successors(board).items():
            after[row, at] = naive.score(successor)
    assert labels.proven.all()
    assert np.array_equal(labels.value, np.sign(score) * side)
    assert np.array_equal(labels.legal, ~np.isnan(after))
    assert np.array_equal(labels.q, np.nan_to_num(np.sign(after) * side[:, None], nan=noughts.UNKNOWN))
    if distances:
        assert np.array_equal(labels.score, score)
        assert np.array_equal(labels.best, after == score[:, None])
    else:
        assert np.array_equal(labels.best, np.sign(after) == np.sign(score)[:, None])


@pytest.mark.parametrize("threads", [1, 3])
def test_labels_of_a_larger_board_are_the_command_s(threads, command):
    boards = noughts.sample("6x5", 200, k=4, first="O", marks=(9, 20), seed=1)
    records = command("sample", "6x5", "-k", 4, "--first", "o", "--count", 200, "--marks", "9-20", "--seed", 1)
    assert [str(noughts.Position(board, 4, "O")) for board in boards] == [record["board"] for record in records]
    answers = command("analyze", "--file", "-", stdin="\n".join(map(json.dumps, records)))
    labels = noughts.label(np.concatenate([boards, boards[::-1]]), k=4, first="O", threads=threads)
    for row, answer in enumerate(answers + answers[::-1]):
        numbers = {answer["to_move"]: 1, "draw": 0}
        assert labels.score[row] == answer["score"]
        assert labels.q[row, labels.legal[row]].tolist() == [numbers.get(it["result"], -1) for it in answer["moves"]]
        assert labels.best[row, labels.legal[row]].tolist() == [it["grade"] == "best" for it in answer["moves"]]


def test_what_is_skipped_can_t_be_read():
    labels = noughts.label(["XX./OO./..."], moves=False, distances=False)
    assert repr(labels) == "<Labels of 1 boards: 1 won, 0 drawn, 0 lost, 0 unknown>"
    for name in ["score", "q", "best", "legal"]:
        with pytest.raises(AttributeError, match="=False"):
            getattr(labels, name)


def test_an_unproven_label_is_no_draw():
    labels = noughts.label(np.zeros((2, 9, 9), np.int8), time_limit=0.01)
    assert not labels.proven.any()
    assert not labels.best.any()
    assert labels.legal.all()
    assert {*labels.value, *labels.q.ravel()} == {noughts.UNKNOWN}
    assert set(labels.score) == {noughts.UNKNOWN_SCORE}


def test_any_layout_of_the_boards_gets_the_same_labels():
    boards = noughts.sample("4x3", 50, seed=2)
    forms = [
        boards.astype(float),
        np.asfortranarray(boards),
        boards.repeat(2, axis=0)[::2],
        boards.tolist(),
        iter(boards),
    ]
    for form in forms:
        assert np.array_equal(noughts.label(form).q, noughts.label(boards).q)
    assert noughts.label(boards[:0]).q.shape == (0, 12)
    assert len(noughts.label([])) == len(noughts.sample("3x3", 0)) == 0


def test_a_puzzle_s_move_is_its_only_win():
    boards, moves = noughts.puzzles("6x5", 30, k=4, win_in=3, seed=1)
    labels = noughts.label(boards, k=4)
    assert np.array_equal(labels.q == 1, np.eye(30, dtype=bool)[moves])
    assert np.array_equal(np.abs(labels.score), labels.legal.sum(axis=1) - 4)


def test_too_few_puzzles_come_with_a_warning():
    with pytest.warns(UserWarning, match="there are no more"):
        assert 0 < len(noughts.puzzles("3x3", 1000, win_in=2).moves) < 1000


def test_plausible_boards_and_puzzles_are_the_command_s(command):
    boards = noughts.sample("9x9", 6, plausible=True, difficulty=(1, 2), seed=1)
    records = command("sample", "9x9", "--count", 6, "--plausible", "--difficulty", "1-2", "--seed", 1)
    assert [str(noughts.Position(board)) for board in boards] == [record["board"] for record in records]
    found = noughts.puzzles("5x5", 4, k=4, win_in=(2, 3), plausible=True)
    records = command("puzzles", "5x5", "-k", 4, "--count", 4, "--win-in", "2-3", "--plausible")
    assert [str(noughts.Position(board, 4)) for board in found.boards] == [record["board"] for record in records]
    assert [record["plies"] for record in records] == [3, 5, 3, 5]


def test_whatever_reads_boards_takes_their_symbols():
    # Read in the usual way, this would be another legal board.
    board, symbols = [[2, 2, 0], [1, 1, 0], [0, 0, 0]], "2,1,0"
    for boards in [board], np.array([board], np.uint8), [np.array(board)], [board, noughts.Position("XX./OO./...")]:
        assert noughts.label(boards, symbols=symbols).best.argmax(axis=1)[0] == 2
    assert noughts.Opponent().reply(board, symbols=symbols).cell == "c1"
    rates = noughts.evaluate(lambda boards, legal: np.eye(9)[[2]], boards=np.array([board]), symbols=symbols)
    assert rates.best_move_rate == 1
    assert noughts.review("p--/---/---\n\np--/-q-/---", symbols="p,q,-") == noughts.review("a1 b2")
    with pytest.raises(ValueError, match="row 1: 3 is not one of the symbols"):
        noughts.label(np.array([board, np.full((3, 3), 3)]), symbols=symbols)
