import json
import subprocess
import sys

import pytest


@pytest.fixture
def command():
    """Runs the command that the package brings, and returns the JSON object on each line."""

    def run(*args, stdin=""):
        line = [sys.executable, "-m", "noughts", *map(str, args), *([] if "json" in args else ["--format", "json"])]
        done = subprocess.run(line, input=stdin, capture_output=True, text=True, check=False)
        assert done.stdout, done.stderr
        return [json.loads(record) for record in done.stdout.splitlines()]

    return run
