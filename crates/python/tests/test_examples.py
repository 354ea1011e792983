"""The examples and the manual, with CellPyLib as a peer."""

import re
import runpy
from pathlib import Path
from types import SimpleNamespace

import cellpylib
import nbclient
import nbformat
import numpy as np
import pytest
import rulelab as rl

PACKAGE = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def studies():
    return SimpleNamespace(**runpy.run_path(PACKAGE / "examples/studies.py"))


def test_a_totalistic_rule_grows_as_in_cellpylib(studies):
    def rule(cells, *_):
        return cellpylib.totalistic_rule(cells, k=3, rule=777)

    theirs = cellpylib.evolve(cellpylib.init_simple(61), timesteps=31, apply_rule=rule)
    assert np.array_equal(studies.grow_from_one_cell(777, 30), theirs)


def test_a_random_table_runs_as_in_cellpylib_and_turns_chaotic(studies):
    table = studies.random_table(0.5, seed=1)
    start = np.random.default_rng(2).integers(0, 4, (1, 50))
    theirs = cellpylib.evolve(start, 21, lambda cells, *_: table[tuple(cells)], r=2)
    ours = rl.frames(start, rule=studies.rule_of(table), topology="ring", generations=20)
    assert np.array_equal(ours[:, 0], theirs)
    assert studies.entropy_at(0.05) < 0.1 and studies.entropy_at(0.75) > 1.95


def test_an_avalanche_ends_as_in_cellpylib(studies):
    pile = np.random.default_rng(3).integers(2, 4, (10, 10), np.uint8)
    pile[4, 6] = 3
    ours, duration = studies.avalanche(pile, x=6, y=4)

    # Its edge is a ring of cells that stay empty.
    start = np.pad(pile, 1).astype(int)
    start[5, 7] += 1
    rule = cellpylib.Sandpile(12, 12)
    theirs = cellpylib.evolve2d(start[None], duration + 2, rule, neighbourhood="von Neumann")
    assert duration > 5
    assert np.array_equal(ours, theirs[-1, 1:-1, 1:-1])
    assert not np.array_equal(theirs[-3], theirs[-2])


def test_the_notebook_runs_and_shows_its_pictures():
    notebook = nbformat.read(PACKAGE / "examples/phase-diagram.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, timeout=600).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    shown = [output["data"] for output in outputs if "data" in output]
    assert sum("image/png" in data for data in shown) == 3
    assert sum("image/gif" in data.get("text/html", "") for data in shown) == 1
    assert sum("first differ" in data.get("text/html", "") for data in shown) == 1


def test_the_manual_runs():
    page = (PACKAGE.parent.parent / "docs/python.md").read_text()
    blocks = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    Path("manual.py").write_text("\n".join(blocks))
    assert runpy.run_path("manual.py")["table"].shape[0] == 20
