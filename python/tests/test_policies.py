from functools import cache

import numpy as np
import pytest

import naive
import noughts
from noughts import alphazero


def at_random(boards, legal):
    return legal / legal.sum(axis=1, keepdims=True)


def perfect(boards, legal):
    return at_random(boards, noughts.label(boards).best)


@pytest.mark.parametrize("seed", [1, 2])
def test_exploit_agrees_with_a_naive_best_response(seed):
    random, table = np.random.default_rng(seed), {}
    for board in filter(naive.successors, naive.every_board()):
        weights = [random.random() ** 3 * (9 if at in naive.best(board) else not board[at]) for at in range(9)]
        table[board] = np.divide(weights, sum(weights))

    @cache
    def worth(board, side, reward_for_losing):
        values = {at: worth(after, side, reward_for_losing) for at, after in naive.successors(board).items()}
        if not values:
            return {-side: 1, 0: 0, side: reward_for_losing}[naive.winner(board)]
        if naive.mover(board) != side:
            return max(values.values())
        return sum(table[board][at] * value for at, value in values.items())

    got = noughts.exploit(lambda boards, legal: [table[tuple(board.ravel().tolist())] for board in boards])
    for side, weakness in (1, got.as_x), (-1, got.as_o):
        assert weakness.best_response == pytest.approx(worth(naive.EMPTY, side, -1), abs=1e-12)
        assert weakness.loss_chance == pytest.approx(worth(naive.EMPTY, side, 0), abs=1e-12)
        board, chance = naive.EMPTY, 1
        for at in map(noughts.Position().index, weakness.worst_line):
            after = naive.successors(board)[at]
            if naive.mover(board) == side:
                chance *= table[board][at]
            else:
                assert worth(after, side, 0) == pytest.approx(worth(board, side, 0))
            board = after
        assert (naive.winner(board), chance) == (-side, pytest.approx(weakness.worst_line_chance))
    assert got.exploitability == pytest.approx((got.as_x.best_response + got.as_o.best_response) / 2)


def test_perfect_play_is_not_exploitable_even_where_one_side_must_lose():
    classic = noughts.exploit(perfect)
    assert (classic.exploitability, classic.loss_chance, classic.worst_line) == (0, 0, None)
    wide = noughts.exploit(
        lambda boards, legal: at_random(boards, noughts.label(boards, k=2, first="O").best), "4x2", k=2, first="O"
    )
    assert (wide.exploitability, wide.as_x.loss_chance, wide.as_o.loss_chance) == pytest.approx((0, 1, 0))
    assert noughts.Position("4x2", 2, "O").play(*wide.worst_line).outcome == "O"


def test_evaluate_agrees_with_minimax():
    def first_free(boards, legal):
        return np.eye(9)[legal.argmax(axis=1)]

    boards = [board for board in naive.every_board() if naive.successors(board)]
    got = noughts.evaluate(first_free, count=10_000)

    def is_blunder(board, at):
        return np.sign(naive.score(naive.successors(board)[at])) != np.sign(naive.score(board))

    assert (got.boards, got.unproven) == (4520, 0)
    assert got.best_move_rate == pytest.approx(np.mean([it.index(0) in naive.best(it) for it in boards]))
    assert got.blunder_rate == pytest.approx(np.mean([is_blunder(it, it.index(0)) for it in boards]))
    assert got.random.best_move_rate == pytest.approx(np.mean([len(naive.best(it)) / it.count(0) for it in boards]))
    blunders = [np.mean([is_blunder(it, at) for at in naive.successors(it)]) for it in boards]
    assert got.random.blunder_rate == pytest.approx(np.mean(blunders))


def test_evaluate_leaves_out_what_is_unproven():
    got = noughts.evaluate(at_random, boards=["9x9"], time_limit=0.01)
    assert (got.boards, got.unproven) == (0, 1)
    assert np.isnan(got.blunder_rate)


def test_a_policy_may_change_its_arguments_and_keeps_its_exceptions():
    def careless(boards, legal):
        chances = at_random(boards, legal)
        boards[:], legal[:] = 7, False
        return chances

    for measure in noughts.exploit, noughts.evaluate:
        assert measure(careless) == measure(at_random)
        with pytest.raises(ZeroDivisionError):
            measure(lambda boards, legal: 1 // 0)


def test_evaluate_shows_the_worst_positions_and_intervals():
    def first_free(boards, legal):
        return np.eye(9)[legal.argmax(axis=1)]

    # Playing the first free cell is best on the first board, loses a draw on the second, and loses a win on the third.
    got = noughts.evaluate(first_free, boards=["XX./OO./...", "X../.../...", "..O/XX./..O", "3x3"])
    assert [(it.position.board, it.cell, it.best, it.value, it.value_after) for it in got.worst] == [
        ("..O/XX./..O", "a1", ["c2"], 1, -1),
        ("X../.../...", "b1", ["b2"], 0, -1),
    ]
    assert got.blunder_interval == pytest.approx((0.15, 0.85), abs=1e-3)
    assert "a1 turns a win into a loss. Best: c2." in str(got)
    assert len(noughts.evaluate(first_free, worst=3).worst) == 3
    assert noughts.evaluate(perfect, count=50).worst == []


def test_a_policy_of_columns_gets_its_legal_moves_as_columns():
    game = {"size": "4x3", "k": 3, "rules": "gravity"}
    shapes = set()

    def by_column(boards, legal):
        shapes.add(legal.shape[1:])
        return at_random(boards, legal)

    for measure in noughts.exploit, noughts.evaluate:
        assert measure(by_column, **game, by_column=True) == measure(at_random, **game)
    assert shapes == {(4,)}
    with pytest.raises(ValueError, match=r"\(boards, columns\)"):
        noughts.exploit(lambda boards, legal: legal[:, :5], **game)
    with pytest.raises(ValueError, match="by_column is for gravity"):
        noughts.exploit(at_random, by_column=True)


def best_for_the_mover(signed):
    """Perfect play on boards with 1 for the mover, as logits that favour taken cells most."""
    best = [noughts.label([board.astype(int)], turn="X").best[0] for board in signed]
    return 900.0 * np.array(best) + 2000 * np.abs(signed).reshape(len(signed), -1) - 1


@pytest.mark.parametrize("game", [{}, {"first": "O"}, {"turn": "O", "boards": ["OO./X../...", "X.X/.../..."]}])
def test_a_network_sees_the_board_from_the_mover_s_side(game):
    def with_a_pass(board):
        return np.append(np.eye(9)[best_for_the_mover(board[None])[0].tolist().index(899)] / 2, 0.5), 0.0

    for policy in [
        alphazero.policy(best_for_the_mover, batch=7),
        alphazero.policy(lambda x: (best_for_the_mover(x[:, 0] - x[:, 1]), None), ["mine", "theirs"]),
        alphazero.policy(
            lambda x: best_for_the_mover((x[:, 0] - x[:, 1]) * (2 * x[:, 2] - 1)), ["x", "o", "x_to_move"]
        ),
        alphazero.policy(with_a_pass, batch=None),
    ]:
        assert noughts.evaluate(policy, count=40, **game).best_move_rate == pytest.approx(1)


def test_a_network_may_answer_by_column_or_be_played_greedily():
    game = {"size": "3x3", "rules": "gravity"}
    flat = alphazero.policy(lambda boards: np.zeros((len(boards), 3)))
    assert noughts.exploit(flat, **game) == noughts.exploit(at_random, **game)
    greedy = alphazero.policy(lambda boards: np.tile(-np.arange(9), (len(boards), 1)), greedy=True)
    assert noughts.exploit(greedy) == noughts.exploit(lambda boards, legal: np.eye(9)[legal.argmax(axis=1)])
    with pytest.raises(ValueError, match="returned 3 numbers for a board of 8 cells"):
        noughts.exploit(flat, "4x2")
    with pytest.raises(ValueError, match="logits=False"):
        noughts.exploit(alphazero.policy(lambda boards: 5 * (boards == 0)))
    assert noughts.exploit(alphazero.policy(lambda boards: boards == 0, logits=False)) == noughts.exploit(at_random)
