"""The exact solver, perfect opponent and tutor for tic-tac-toe and the m,n,k games.

>>> import noughts
>>> noughts.analyze("X../.O./..X").best
['b1', 'a2', 'c2', 'b3']

A board is a string in any spelling, nested lists, a `Position`, or an array with 1 for X, -1 for O and 0 for empty.
A move is a name such as "b2", an index from 0 along the rows, or a (row, column) pair from 0. Under gravity it may
also be a column as text, from "1".

These keywords mean the same everywhere:

- `k`: how many in a row win. The default is the shorter side, kept within 3 to 5.
- `first`: who started, "X" or "O". The default is "X".
- `rules`: "freestyle" (the default), "gravity", "connect4", "exact" or "renju".
- `turn`: the side to move in a set-up position, whose counts need not fit a game.
- `symbols`: those of X, O and an empty cell in a board, such as "1,0,-1", where they are not the usual ones.
- `time_limit`: the seconds that one position may take. What is not proven by then is marked unknown.
- `threads`: how many threads search. The default is all cores.
- `memory`: the most MiB to keep proofs in. With less, a search is slower but never wrong.
- `progress`: True shows a line on standard error. A function is called with the steps done and their total, which is
  None if the steps are positions searched.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._api import *
    from ._api import __all__ as __all__
    from ._api import __version__ as __version__
else:
    # The `noughts` command runs this file too, and importing NumPy would take it longer than most of its answers.
    def __getattr__(name):
        if not name.startswith("_") or name in ("__all__", "__version__"):
            api = import_module("._api", __name__)
            globals().update({key: getattr(api, key) for key in [*api.__all__, "__all__", "__version__"]})
        if name not in globals():
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals()[name]

    def __dir__():
        return __getattr__("__all__")
