import inspect

import numpy as np
import pytest

import noughts


def boards(row, cells, size=3, dtype=np.int8):
    array = np.zeros((row + 2, size, size), dtype)
    array[row].flat[: len(cells)] = cells
    return array


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (boards(5000, [2]), "row 5000: 2 is not a mark"),
        (boards(3, [-128], size=9), "row 3: -128 is not a mark"),
        (boards(40_000, [257], dtype=np.int64), "row 40000: 257 is not a mark"),
        (boards(1, [255], dtype=np.uint8), "row 1: 255 is not a mark"),
        (boards(2, [0.5], dtype=float), "row 2: 0.5 is not a mark"),
        (boards(2, [np.nan], dtype=float), "row 2: nan is not a mark"),
        (boards(7, [1, 1], size=9), "row 7: .*X has moved twice"),
        (boards(1, [-1]), 'row 1: .*pass first="O"'),
        (boards(1, [1, 1, 1, -1, -1, -1]), "row 1: .*both X and O have a line"),
        (boards(0, [1], dtype=bool), "type is bool"),
        (np.zeros((5, 9)), r"shape \(5, 9\)"),
        (np.zeros((5, 3, 3, 2)), r"shape \(5, 3, 3, 2\)"),
        (np.zeros((5, 1, 3)), "a side of 1"),
        (["3x3", "XQ./.../..."], "row 1: "),
        (["3x3", "4x4"], "row 1 is of another game"),
        ([[[0, 0, 0], [0, 0]]], "row 0: "),
        (["3x3", None], "row 1: the board is None"),
        ("X../.../...", "put a single board in a list"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_a_bad_board_is_named_by_its_row(given, message):
    with pytest.raises(ValueError, match=message):
        noughts.label(given)


@pytest.mark.parametrize("measure", [noughts.exploit, noughts.evaluate])
@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda chances, legal: -chances, r"row 3 \(.*has the probability -"),
        (lambda chances, legal: chances * np.nan, r"row 3 \(.*NaN"),
        (lambda chances, legal: chances + np.inf, r"row 3 \(.*inf"),
        (lambda chances, legal: chances + 1e-3 * ~legal, r"row 3 \(.*is taken"),
        (lambda chances, legal: chances * 0, r"row 3 \(.*sum to 0"),
        (lambda chances, legal: chances[1:], "rows differ in length"),
    ],
)
def test_bad_probabilities_are_named_by_their_row(measure, spoil, message):
    def policy(boards, legal):
        rows = list(legal / legal.sum(axis=1, keepdims=True))
        rows[3] = spoil(rows[3], legal[3])
        return rows

    with pytest.raises(ValueError, match=message):
        measure(policy, **({"marks": (2, 6)} if measure is noughts.evaluate else {}))


def at_random(boards, legal):
    return legal / legal.sum(axis=1, keepdims=True)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: noughts.exploit(lambda boards, legal: legal[1:]), "returned the shape"),
        (lambda: noughts.exploit(lambda boards, legal: None), "answer is None"),
        (lambda: noughts.exploit(at_random, "5x4"), "pass memory="),
        (lambda: noughts.exploit(at_random, "6x6"), "use evaluate"),
        (lambda: noughts.evaluate(at_random, boards=["3x3", "XXX/OO./..."]), "row 1 .*the game is over"),
        (lambda: noughts.sample("3x3", 5000), "there are only 4,520"),
        (lambda: noughts.sample("3x3", 1, marks=(4, 2)), "no range"),
        (lambda: noughts.review("b2 a1 b2"), "move 3"),
        (lambda: noughts.Opponent().reply("XXX/OO./..."), "the game is over"),
        (lambda: noughts.explain("X../.../...", "a1"), "a1 is taken"),
        (lambda: noughts.analyze(noughts.Position("4x4"), k=3), "has k=4"),
        (lambda: noughts.label(np.zeros((2, 4, 3)), size="4x3"), r"needs \(n, 3, 4\)"),
        (lambda: noughts.audit(print, marks="XX"), "must all differ"),
    ],
)
def test_a_bad_request_names_its_fix(call, message):
    with pytest.raises(ValueError, match=message):
        call()


GOOD = {"board": "3x3", "move": 0, "moves": [0], "boards": ["3x3"], "size": "3x3", "count": 1, "policy": at_random}
FUNCTIONS = [getattr(noughts, name) for name in noughts.__all__ if name.islower() or name in ("Position", "Opponent")]
JUNK = [None, -1, 0, 2**70, 1.5, float("nan"), True, "", "\ud800", "junk", b"x", [], [[]], (1, 2, 3), {}, object(), 1j]


@pytest.mark.filterwarnings("ignore:found only")
@pytest.mark.parametrize("function", FUNCTIONS)
def test_junk_in_any_argument_raises_nothing_but_a_value_error(function):
    parameters = inspect.signature(function).parameters
    good = {name: GOOD.get(name, print) for name, it in parameters.items() if it.default is it.empty}
    refused = 0
    for name in parameters:
        for junk in JUNK:
            try:
                function(**{**good, name: junk})
            except ValueError:
                refused += 1
    assert refused > 8 * len(parameters)
