import random
import sys

import numpy as np
import pytest

import naive
import noughts

pytest_plugins = ["pytester"]


def best(cells, x="X", o="O"):
    return naive.best(tuple({x: 1, o: -1}.get(cell, 0) for cell in cells))[0]


def first_free(board):
    return board.index(None)


@pytest.mark.parametrize(
    ("bot", "options"),
    [
        (lambda rows: divmod(best(np.ravel(rows)), 3), {}),
        (
            lambda rows: divmod(best(np.ravel(rows), "x", "o"), 3)[::-1],
            {"marks": "xo", "empty": " ", "notation": "col-row"},
        ),
        (lambda cells: best(cells, 1, 2) + 1, {"board": "flat", "marks": (1, 2), "empty": 0, "notation": "index1"}),
        (lambda array: np.array(divmod(best(array.flat, 1, -1), 3)), {"board": "array"}),
        (lambda text, mark: best(text) if (mark == "X") == (text.count(".") % 2) else None, {"board": "text"}),
        (lambda position: noughts.analyze(position).best[0], {"board": "position"}),
    ],
)
def test_each_shape_of_board_and_move(bot, options):
    report = noughts.audit(bot, **options)
    report.check("perfect")
    assert report
    assert (report.losses, report.best_moves) == (0, report.positions)


def test_the_findings_are_the_command_s(command):
    script = "import sys\nfor line in sys.stdin: print(line.replace('/', '').index('.'), flush=True)"
    line = [
        "audit",
        "bot",
        "--keep-alive",
        "--notation",
        "index",
        "--format",
        "json",
        "--",
        sys.executable,
        "-c",
        script,
    ]
    [record] = command(*line)
    report = noughts.audit(first_free, board="flat")
    shared = record.keys() & vars(report).keys() - {"example", "breakdown"}
    assert len(shared) >= 18
    assert {key: getattr(report, key) for key in shared} == {key: record[key] for key in shared}
    assert report.example.moves == record["example"]["moves"]
    assert report.example.mistake.reason == record["example"]["mistake"]["reason"]
    assert not report


@pytest.mark.parametrize(
    ("bot", "problem"),
    [
        (lambda board: 4, "returned 4: b2 is taken"),
        (lambda board: (3, 0), "is off the 3x3 board"),
        (lambda board: -1, "is off the 3x3 board"),
        (lambda board: None, "None is not a move"),
        (lambda board: True, "True is not a move"),
        (lambda board: 1.5, "1.5 is not a move"),
        (lambda board: sys.exit(), "raised SystemExit"),
    ],
)
def test_a_bot_with_no_legal_move_is_broken(bot, problem):
    report = noughts.audit(bot)
    assert report.verdict == "broken"
    assert problem in repr(report)


def test_a_late_crash_keeps_its_traceback_and_the_earlier_losing_move():
    def crashes_late(board):
        return first_free(board) // (board.count(None) > 2)

    report = noughts.audit(crashes_late, board="flat")
    assert isinstance(report.breakdown.error, ZeroDivisionError)
    assert "in crashes_late" in str(report)
    assert report.breakdown.traceback.count("File ") == 1
    assert report.example.mistake.grade == "blunder"
    with pytest.raises(ZeroDivisionError):
        crashes_late(eval(report.breakdown.call))


def test_random_best_moves_are_inconclusive_but_all_best():
    choice = random.Random(1).choice
    report = noughts.audit(lambda board: choice(naive.best(tuple(board))), board="flat", marks=(1, -1), empty=0)
    assert (report.verdict, report.all_best) == ("inconclusive", True)
    assert "answers were best moves, but the bot varies" in repr(report)


def test_a_larger_board_gets_a_sample():
    report = noughts.audit(first_free, "5x4", k=4, board="flat", side="o", games=4, seed=3)
    assert (report.games, report.sides, report.exhaustive, report.verdict) == (4, ["O"], False, "beatable")


def test_the_report_names_columns_under_gravity():
    report = noughts.audit(lambda rows: rows[0].index(None), "4x3", k=3, rules="gravity")
    assert (report.verdict, report.rules, report.exhaustive) == ("beatable", "gravity", True)
    assert report.example.columns == ["abcd".index(cell[0]) + 1 for cell in report.example.moves]
    assert "the bot played column" in str(report)
    assert "column 1 is full" in noughts.audit(lambda rows: 0, "4x2", k=4, rules="gravity").breakdown.problem


def test_a_failed_audit_reads_well_under_pytest(pytester):
    pytester.makepyfile("""
        import noughts
        def test_loses():
            noughts.audit(lambda board: board.index(None), board="flat").check()
        def test_asserts():
            assert noughts.audit(lambda board: board.index(None), board="flat")
        def test_crashes():
            noughts.audit(lambda board: board[7][7]).check()
    """)
    result = pytester.runpytest_inprocess()
    result.assert_outcomes(failed=3)
    result.stdout.fnmatch_lines(
        [
            "E*AssertionError: Beatable: the bot loses * of * games.",
            "E*To ask it again:",
            "E*bot(*",
            "E*assert <Beatable: the bot loses * games. On *",
            "*IndexError: list index out of range",
            "E*AssertionError: Broken: the bot raised IndexError*",
        ]
    )
    result.stdout.no_fnmatch_line("*_report.py*")
