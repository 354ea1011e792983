"""Every answer equals the command's."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import rulelab as rl

SCENARIO = """rule = "sir"
topology = "torus"
generations = 20
board = { random = 0.1, width = 24, height = 16 }
measure = { quantities = ["density_1"], every = 5 }
variant = [{ name = "boxed", topology = "box" }]
"""
AXES = "sweep = { params.beta = [0.1, 0.3], seed = [0, 1, 2] }"
KEYS = {"topology": "torus", "generations": 20, "random": 0.1, "width": 24, "height": 16}
MEASURE = {"quantities": ["density_1"], "every": 5}


@rl.rule
def highlife(cell, around):
    return around.count(1) in ((2, 3) if cell else (3, 6))


def read(name):
    return pd.read_csv(name)


def test_run(command):
    Path("s.toml").write_text(SCENARIO)
    for board, flags in [
        (rl.run("s.toml"), ""),
        (rl.run("s.toml", variant="boxed", seed=4), "--variant boxed --seed 4"),
        (rl.run(rule="sir", measure=MEASURE, **KEYS), ""),
    ]:
        theirs = command(f"run s.toml --stats s.csv --json {flags}")
        for key in theirs.keys() - {"engine", "seconds"}:
            assert getattr(board, key) == theirs[key]
        pd.testing.assert_frame_equal(board.samples, read("s.csv"))


def test_a_failed_expectation_is_told():
    with pytest.warns(UserWarning, match="expected a population of 4, found 5"):
        assert len(rl.run("glider", expect={"population": 4}).failures) == 1


@pytest.mark.parametrize("topology", ["plane", "T20,10"])
def test_frames(command, topology):
    command(f"run --pattern acorn -t {topology} -r HighLife -g 31 --every 10 --frames f.npy")
    frames = rl.frames("acorn", topology=topology, rule=highlife, generations=31, every=10)
    assert len(frames) == 4 and frames.dtype == np.uint8
    assert np.array_equal(frames, np.load("f.npy"))


def test_frames_keep_to_the_memory_limit():
    with pytest.raises(MemoryError, match="keeping the frames"):
        rl.frames("glider", topology="T100,100", generations=1000, memory="4M")


def test_compare(command):
    Path("s.toml").write_text(SCENARIO)
    command("run --pattern acorn -g 0 -o a.rle")
    command("run --pattern glider -g 0 -o b.rle")
    for ours, words in [
        (rl.compare("acorn", rule=["Life", "HighLife"]), "--pattern acorn -r Life -r HighLife"),
        (rl.compare("acorn", rule="HighLife"), "--pattern acorn -r HighLife"),
        (rl.compare("s.toml", topology=("torus", "klein")), "s.toml -t torus -t klein"),
        (rl.compare("s.toml", variant="boxed"), "s.toml --variant boxed"),
        (rl.compare("a.rle", "b.rle", generations=9), "a.rle b.rle -g 9"),
        (rl.compare(rule=["Life", "tlife"]), "-r Life -r tlife"),
    ]:
        assert ours == command(f"compare {words} --json")
    with pytest.raises(TypeError, match="two values"):
        rl.compare("acorn")


def test_identify(command):
    theirs = command("identify --pattern r-pentomino -r HighLife --json")
    assert rl.identify("r-pentomino", rule=highlife) == {**theirs, "rule": "highlife"}


def test_census(command):
    theirs = command("census -r HighLife --soups 200 --symmetry D2_x --root k_ -o c.csv --json")
    table = rl.census(rule=highlife, soups=200, symmetry="D2_x", root="k_")
    pd.testing.assert_frame_equal(table, read("c.csv"))
    assert table.attrs == {**theirs, "rule": "highlife"}
    with pytest.warns(UserWarning, match="explosive"):
        assert rl.census(rule="Seeds", soups=1000).attrs["explosive"]


def test_search(command):
    theirs = command("search --pattern blinker --within 5x4 -g 4 --json")["found"]
    table = rl.search([[1, 1, 1]], within=(5, 4), generations=4)
    assert len(table) > 1
    assert table.least.tolist() == [find["least"] for find in theirs]
    assert table.period.tolist() == [find["period"] for find in theirs]
    assert rl.identify(table.rle[0])["period"] == table.period[0]


def test_sweep(command):
    Path("s.toml").write_text(SCENARIO + AXES)
    command("sweep s.toml -o rows.csv --series series.csv")
    axes = {"params": {"beta": np.array([0.1, 0.3])}, "seed": range(3)}
    for table in [rl.sweep("s.toml"), rl.sweep(rule="sir", measure=MEASURE, sweep=axes, **KEYS)]:
        pd.testing.assert_frame_equal(table, read("rows.csv"))
    pd.testing.assert_frame_equal(rl.sweep("s.toml", series=True), read("series.csv"))


def test_a_sweep_takes_functions_and_arrays_and_tells_what_fails():
    axes = {"rule": [highlife, "HighLife", "Life"]}
    cells = [[1, 1, 1], [0, 0, 0], [1, 1, 1]]
    with pytest.warns(UserWarning, match="case"):
        table = rl.sweep(cells, generations=1, sweep=axes, expect={"population": 5})
    assert table.rule.tolist() == ["highlife", "B36/S23", "B3/S23"]
    assert table.population.tolist() == [5, 5, 4]
    assert table.attrs["failed"] == [2]
