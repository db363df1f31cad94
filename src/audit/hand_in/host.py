"""Calls a handed-in function for `noughts audit bot --function`. Its arguments are FILE, NAME and perhaps the symbols.

It reads a line, loads the file, and reports the symbols. Then it answers each line `BOARD MARK`. Every answer is a line
of fields between tabs, the first of which names its kind. It imports little, since a class starts it many times.
"""

from __future__ import annotations

import builtins
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

MOST_BYTES = 4 << 30
MOST_CHARS = 200
X_NAMES = ("X", "PLAYER_X", "X_PLAYER", "PLAYERX", "X_MARK", "MARK_X", "CROSS", "PLAYER1", "PLAYER_1", "P1")
O_NAMES = ("O", "PLAYER_O", "O_PLAYER", "PLAYERO", "O_MARK", "MARK_O", "NOUGHT", "CIRCLE", "PLAYER2", "PLAYER_2", "P2")
EMPTY_NAMES = ("EMPTY", "BLANK", "EMPTY_CELL", "FREE")
# Chance that leaves no trace in the state of the module `random`.
OTHER_DICE = (b"secrets", b"urandom", b"uuid", b"Random(", b"np.random", b"numpy.random", b"default_rng")
MISSING = object()

# With -c the path begins with the current folder, where a student's copy.py could stand in for the library's.
LIBRARY = [folder for folder in sys.path if folder]
HOST = os.getpid()
QUESTIONS, ANSWERS, TRACES = os.fdopen(os.dup(0), "rb"), os.dup(1), os.dup(2)


class AskedForInput(BaseException):
    """No `except Exception` catches it, so a loop that asks again ends too."""


def say(*fields: object) -> None:
    if os.getpid() != HOST:
        os._exit(0)
    line = "\t".join(" ".join(str(field)[:MOST_CHARS].replace("\t", " ").splitlines()) for field in fields)
    os.write(ANSWERS, f"{line}\n".encode(errors="backslashreplace"))


def end(kind: str, words: str) -> NoReturn:
    say(kind, words)
    os._exit(0)


def blame(error: BaseException, when: str = "") -> NoReturn:
    if isinstance(error, AskedForInput):
        end("unfit", f"it asks for input{when}, and nobody is there to type; put its game under a main guard")
    if isinstance(error, ModuleNotFoundError):
        end("unfit", f"it needs the module {error.name}; install that, or name a Python that has it after --")
    sys.path[:] = LIBRARY
    sys.setrecursionlimit(1000)
    import traceback

    # The first frame is ours.
    trace = traceback.format_exception(type(error), error, error.__traceback__ and error.__traceback__.tb_next)
    os.write(TRACES, "".join(trace).replace(os.getcwd() + os.sep, "")[-2000:].encode(errors="backslashreplace"))
    end("fault", f"raised {type(error).__name__}{when}" + (f": {error}" if str(error) else ""))


def isolate() -> None:
    """What the function prints goes nowhere, and it can't read the questions or take all memory."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    sys.stdout = sys.stderr = open(nowhere, "w", encoding="utf-8", errors="replace")  # noqa: SIM115

    def refuse(*_: object) -> str:
        raise AskedForInput

    builtins.input = refuse
    if sys.platform == "linux":
        import resource

        if resource.getrlimit(resource.RLIMIT_DATA)[0] == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))


def load(path: str, source: bytes, name: str) -> tuple[dict[str, Any], Any]:
    """The module's names, and the function. A game that starts once the function is defined is left where it asks."""
    os.chdir(os.path.dirname(path))
    file = os.path.join(os.getcwd(), os.path.basename(path))
    sys.path[:], sys.argv[:] = [os.getcwd(), *LIBRARY], [file]
    module = type(sys)(os.path.splitext(os.path.basename(path))[0])
    module.__file__ = file
    sys.modules.setdefault(module.__name__, module)
    try:
        exec(compile(source, file, "exec", dont_inherit=True), vars(module))  # noqa: S102
    except (AskedForInput, SystemExit) as stop:
        if isinstance(stop, AskedForInput) and name.partition(".")[0] not in vars(module):
            blame(stop, " as it is loaded")
    except BaseException as error:  # noqa: BLE001
        blame(error, " as it was loaded")
    function: Any = module
    for part in name.split("."):
        function = getattr(function, part, None)
    if not callable(function):
        end("unfit", f"{os.path.basename(path)} defines no function {name}")
    return vars(module), function


def arguments_needed(function: Any) -> int:
    is_bound = hasattr(function, "__self__")
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    code = getattr(function, "__code__", None)
    return code.co_argcount - len(function.__defaults__ or ()) - is_bound if code else 1


def stated_symbols(names: dict[str, Any]) -> list[Any]:
    """X, O and the empty cell, from the module's constants and from the board that it starts with."""

    def constant(spellings: tuple[str, ...]) -> Any:
        # A name in lower case is more often a loop's variable, unless it holds text.
        lower = {key.upper(): value for key, value in names.items() if isinstance(value, str)}
        found = [place[key] for place in (names, lower) for key in spellings if key in place]
        return next((value for value in found if not callable(value)), MISSING)

    x, o, empty = map(constant, (X_NAMES, O_NAMES, EMPTY_NAMES))
    try:
        start = names["initial_state"]()
        if all(cell == start[0][0] for row in start for cell in row):
            empty = start[0][0]
            if x is MISSING or o is MISSING:
                after = names["result"](start, (0, 0))
                marks = after[0][0], names["result"](after, (0, 1))[0][1]
                x, o = marks if are_distinct([*marks, empty]) else (x, o)
    except (Exception, AskedForInput):  # noqa: BLE001, S110
        pass  # These functions are not the one under audit, and may be missing or unfinished.
    return [x, o, empty]


def guessed_symbols(source: bytes) -> list[Any]:
    """The usual symbols that the source compares things with."""
    sys.path[:], path = LIBRARY, sys.path[:]
    import ast

    sys.path[:] = path
    nodes = list(ast.walk(ast.parse(source)))
    written = {node.value for node in nodes if isinstance(node, ast.Constant)}
    sides = [side for node in nodes if isinstance(node, ast.Compare) for side in [node.left, *node.comparators]]
    compared = {side.value for side in sides if isinstance(side, ast.Constant)}
    marks = ["x", "o"] if "x" in written and "X" not in written else ["X", "O"]
    return [*marks, next((empty for empty in (" ", "_", "-", ".", "") if empty in compared), None)]


def given_symbol(text: str) -> Any:
    return None if text == "None" else int(text) if text.lstrip("-").isdecimal() else text


def are_distinct(symbols: list[Any]) -> bool:
    return all(symbols[place] != symbols[place - 1] for place in range(3))


def spell(move: Any) -> str:
    """A cell's name or its numbers, or else nothing."""
    move = move.tolist() if hasattr(move, "tolist") else move
    parts = move if isinstance(move, (tuple, list)) else [move]
    if all(hasattr(part, "__index__") and not isinstance(part, bool) for part in parts):
        return ",".join(str(int(part)) for part in parts)
    return move if isinstance(move, str) else ""


def dice() -> object:
    return getattr(sys.modules.get("random"), "getstate", tuple)()


def main(path: str, name: str, *given: str) -> None:
    isolate()
    QUESTIONS.readline()
    try:
        with open(path, "rb") as file:
            source = file.read()
    except OSError as error:
        end("unfit", f"its file can't be read: {error.strerror}")
    names, function = load(path, source, name)
    needed = arguments_needed(function)
    if needed > 2:
        end("unfit", f"{name} needs {needed} arguments; name a function that takes a board, and perhaps its mark")
    symbols = [given_symbol(text) for text in given] or stated_symbols(names)
    is_guess = any(symbol is MISSING for symbol in symbols)
    if is_guess:
        symbols = [guess if own is MISSING else own for own, guess in zip(symbols, guessed_symbols(source))]  # noqa: B905
    if not are_distinct(symbols):
        end("unfit", f"its X, O and empty cell seem to be {symbols}, which don't differ; name them with --symbols")
    say("ready", *map(repr, symbols), needed == 2, is_guess)
    own, has_other_dice = dict(zip("XO.", symbols)), any(word in source for word in OTHER_DICE)  # noqa: B905
    for line in QUESTIONS:
        rows, mark = line.decode().split()
        board, before = [[own[cell] for cell in row] for row in rows.split("/")], dice()
        try:
            move = function(board, own[mark]) if needed == 2 else function(board)
            say("move", spell(move), repr(move), has_other_dice or dice() != before)
        except SystemExit as stop:
            os._exit(1 if stop.code else 0)
        except AskedForInput:
            end("fault", "asked for input instead of returning a move")
        except BaseException as error:  # noqa: BLE001
            blame(error)


main(*sys.argv[1:])
