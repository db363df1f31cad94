"""The examples of the manual and of the docstrings do what they say."""

import doctest
import importlib
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest

import noughts

ROOT = Path(__file__).parents[2]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_of_a_page(page, tmp_path, monkeypatch):
    """A `python` block must run, and a `pycon` block must print what it shows. They share their names."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(ROOT / "examples" / "python")
    blocks = re.findall(r"^```(python|pycon)\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.DOTALL | re.MULTILINE)
    assert blocks
    names = {}
    for language, code in blocks:
        if language == "python":
            exec(code, names)  # noqa: S102
        else:
            code = code.replace("\n\n", "\n<BLANKLINE>\n")
            test = doctest.DocTestParser().get_doctest(code, names, page, page, 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
            names = test.globs


def test_the_examples_of_the_docstrings():
    names = ["noughts", *(f"noughts.{module.name}" for module in pkgutil.iter_modules(noughts.__path__))]
    results = [doctest.testmod(importlib.import_module(name), optionflags=FLAGS) for name in names]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) >= 12


def test_the_agent_learns(tmp_path):
    line = [sys.executable, ROOT / "examples/python/train.py", tmp_path / "plot.png", "1000"]
    printed = subprocess.run(line, capture_output=True, text=True, check=True).stdout
    before, after = map(float, re.findall(r"\d\.\d\d", printed))
    assert before == 0.96 > after
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")
