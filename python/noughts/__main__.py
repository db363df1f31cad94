"""The `noughts` command, for `pip install` and `python -m noughts`."""

import signal
import sys

from ._native import run_command


def main() -> None:
    """Runs the command in place of this process's Python program."""
    # The command handles Ctrl-C itself, or dies of it. Python's handler would wait for it to return.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    name = "noughts" if sys.argv[0].endswith("__main__.py") else sys.argv[0]
    sys.exit(run_command([name, *sys.argv[1:]]))


if __name__ == "__main__":
    main()
