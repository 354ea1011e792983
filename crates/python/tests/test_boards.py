"""Boards in and out."""

import base64
import re
from pathlib import Path

import numpy as np
import pytest
import rulelab as rl

CELLS = np.random.default_rng(0).integers(0, 2, (13, 77))
GLIDER = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]


def unchanged(board, **keys):
    return np.asarray(rl.run(board, topology="box", generations=0, **keys))


@pytest.mark.parametrize("dtype", ["?", "u1", "i1", ">i2", "u4", "i8", "u8", "f2", "f8"])
def test_any_type_and_any_strides_come_back(dtype):
    cells = CELLS.astype(dtype)
    for view in [cells, cells.T, cells[::-2, ::3], np.broadcast_to(cells[0], (4, 77))]:
        assert np.array_equal(unchanged(view), view)
    assert unchanged(cells).dtype == np.uint8


def test_all_256_states_come_back():
    cells = np.random.default_rng(1).integers(0, 256, (5, 131))
    assert np.array_equal(unchanged(cells, rule="B2/S/C256"), cells)


def test_lists_names_texts_and_files_are_boards():
    Path("glider.rle").write_text("bo$2bo$3o!")
    for board in [
        GLIDER,
        "glider",
        "bo$2bo$3o!",
        ".O.\n..O\nOOO",
        "glider.rle",
        Path("glider.rle"),
    ]:
        assert np.asarray(rl.run(board, generations=4)).tolist() == GLIDER
    assert rl.run({"pattern": "glider"}, generations=4).bounds["x"] == 1


@pytest.mark.parametrize("value", [2, 7, -1, 256, 0.5])
def test_a_value_that_is_no_state_is_an_error_with_its_index(value):
    cells = CELLS.astype(type(value))
    cells[3, 70] = value
    with pytest.raises(ValueError, match=rf"{value} at \[3, 70\] is not a state"):
        rl.run(cells)
    with pytest.raises(ValueError, match=r"at \[70, 3\]"):
        rl.run(cells.T)


@pytest.mark.parametrize("wall", [2, -1, 1])
def test_walls_are_asked_for_and_come_back(wall):
    cells = np.array([[0, wall, 0], [0, 0, 0]])
    board = rl.run(cells, wall=wall, topology="torus", rule="B1/S")
    assert np.array_equal(board, cells)
    assert np.array_equal(rl.run(board), cells)


@pytest.mark.parametrize("topology", ["torus", "klein", "plane", "T0,20"])
def test_a_run_goes_on_from_a_board(topology):
    @rl.rule(period={"t": 3})
    def noisy(cell, around, noise=0.2):
        return around.count(1) == 2 + around.t or (cell and not around.chance(noise))

    keys = {"random": 0.3, "width": 20, "height": 20, "rule": noisy(noise=0.1), "seed": 5}
    first = rl.run(generations=7, topology=topology, **keys)
    whole = rl.run(generations=12, topology=topology, **keys)
    assert vars(rl.run(first, generations=5))["_report"] == vars(whole)["_report"]


def test_a_huge_run_keeps_every_digit():
    board = rl.run("gosper-glider-gun", generations=30 * 2**70)
    assert (board.generation, board.population) == (30 * 2**70, 36 + 5 * 2**70)
    assert rl.run(board, generations=30).population == board.population + 5
    assert board._repr_png_().startswith(b"\x89PNG")
    with pytest.raises((ValueError, MemoryError), match="limit"):
        np.asarray(board)


def test_a_board_is_saved_as_the_command_saves_it(command):
    command("run --pattern acorn -g 50 -o theirs.rle")
    board = rl.run("acorn", generations=50)
    board.save("ours.rle")
    assert Path("ours.rle").read_text() == Path("theirs.rle").read_text() == board.to_rle()
    with pytest.raises(ValueError, match="does not tell a format"):
        board.save("ours.txt2")


def images(html):
    return [base64.b64decode(data) for data in re.findall(r'base64,([^"]+)"', html)]


def test_frames_are_an_animation_and_otherwise_a_plain_array():
    frames = rl.frames("glider", generations=8)
    [gif] = images(frames._repr_html_())
    assert gif.count(b"\x21\xf9\x04") == 9
    for made in [frames[1:], frames + 1, frames.sum(axis=0)]:
        assert type(made) is np.ndarray
    assert type(frames.max()) is np.uint8


def test_a_comparison_shows_its_difference_and_keeps_names_as_text():
    dead = rl.rule(lambda cell, around: 0, name="<b>")
    html = rl.compare("block", rule=["Life", dead])._repr_html_()
    assert len(set(images(html))) == 3
    assert "&lt;b&gt;" in html and "<b>" not in html
    assert "B6" in rl.compare(rule=["Life", "HighLife"])._repr_html_()


@pytest.mark.parametrize(
    ("board", "keys", "error", "message"),
    [
        (None, {}, ValueError, "there is no board"),
        ("glidr", {}, ValueError, "did you mean `glider`"),
        ("no.rle", {}, FileNotFoundError, "no.rle"),
        ("block", {"rule": "HighLfie"}, ValueError, "did you mean `HighLife`"),
        ("block", {"rule": print}, TypeError, "@rl.rule"),
        ("block", {"topolgy": "torus"}, TypeError, "did you mean `topology`"),
        ("block", {"generations": -1}, ValueError, "`generations = -1`"),
        ("block", {"generations": 2**130}, ValueError, "the limit"),
        ("block", {"random": 0.5}, ValueError, "given twice"),
        ("block", {"variant": "a"}, ValueError, "only a scenario"),
        ("block", {"engine": "hash"}, ValueError, "unknown engine"),
        ("block", {"threads": 0}, ValueError, "threads"),
        ("block", {"topology": "T100000,100000", "memory": "1M"}, MemoryError, "memory="),
        ([[[0]]], {}, ValueError, "shape"),
        ([["a"]], {}, TypeError, "whole numbers"),
    ],
)
def test_bad_input_is_an_ordinary_exception(board, keys, error, message):
    with pytest.raises(error, match=message):
        rl.run(board, **keys)


def test_a_keyword_with_no_effect_is_a_warning_at_the_caller():
    with pytest.warns(UserWarning, match="the seed has no effect") as caught:
        rl.run("block", seed=1)
    assert caught[0].filename == __file__
    with pytest.warns(UserWarning, match="`wall` has no effect"):
        rl.run("block", wall=2)


def test_a_script_is_read_anew_and_a_new_file_takes_its_name():
    assert rl.run("block", rule="seeds").population == 8
    for answer in (0, 1):
        Path("seeds.rhai").write_text(f"fn next(cell, around) {{ cell * {answer} }}")
        assert rl.run("block", rule="seeds").population == 4 * answer
