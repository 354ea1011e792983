"""Functions as rules, against built-in rules, scripts and NumPy."""

import functools
import random
import time
import traceback
from pathlib import Path
from random import randrange

import numpy as np
import pytest
import rulelab as rl

SOUP = {"random": 0.4, "topology": "torus", "width": 36, "height": 24, "generations": 30, "seed": 3}
BIRTH = {3}


@rl.rule
def life(cell, around):
    return around.count(1) in BIRTH or (cell == 1 and around.count(1) == 2)


def assert_same_as_script(rule, script, spelling="own"):
    Path("own.rhai").write_text(script)
    board = rl.run(rule=rule, **SOUP)
    assert board.population > 0
    assert board.hash == rl.run(rule=spelling, **SOUP).hash


def test_life_matches_numpy():
    cells = np.random.default_rng(1).integers(0, 2, (30, 70))
    board = rl.run(cells, rule=life, topology="torus", generations=20)
    for _ in range(20):
        total = sum(np.roll(cells, (dy, dx), (0, 1)) for dy in (-1, 0, 1) for dx in (-1, 0, 1))
        cells = (total == 3) | (cells == 1) & (total == 4)
    assert np.array_equal(board, cells)


@pytest.mark.parametrize("engine", ["reference", "dense", "sparse", "hashlife"])
def test_every_engine_runs_a_function(engine):
    assert rl.run("r-pentomino", rule=life, generations=100, engine=engine).population == 121


def test_each_compass_point_is_where_a_script_has_it():
    for point in ["n", "ne", "e", "se", "s", "sw", "w", "nw"]:
        moving = rl.rule(lambda cell, around, point=point: getattr(around, point))
        assert_same_as_script(moving, f"fn next(cell, around) {{ around.{point} }}")


def test_place_time_chance_and_draws_are_those_of_a_script():
    @rl.rule(
        states=3,
        neighborhood=[(0, -1), (2, 1)],
        period={"x": 2, "y": 3, "t": 2},
        draws={"spark": 0.1, "rain": 0.3},
    )
    def mixed(cell, around):
        if around.draw("spark") and around.x == around.t:
            return 2
        if around.chance(around.sum() / 5) or around.y == 2 and around.draw("rain"):
            return around.at(2, 1)
        return cell

    script = """const states = 3; const neighborhood = [[0, -1], [2, 1]];
        const period = #{ x: 2, y: 3, t: 2 }; const draws = #{ spark: 0.1, rain: 0.3 };
        fn next(cell, around) {
            if around.draw("spark") && around.x == around.t { return 2; }
            if around.chance(around.sum() / 5.0) || around.y == 2 && around.draw("rain") {
                return around.at(2, 1);
            }
            cell
        }"""
    assert_same_as_script(mixed, script)


def test_blocks_are_those_of_a_script():
    @rl.rule(block=True)
    def turning(b):
        if b.count(1) == 1 + b.t and b.chance(0.5):
            return b.sw, b.nw, b.se, b.ne
        return np.array([b.nw, b.ne, b.sw, b.se])

    script = """fn block(b) {
        if b.count(1) == 1 + b.t && b.chance(0.5) { [b.sw, b.nw, b.se, b.ne] }
        else { [b.nw, b.ne, b.sw, b.se] }
    }"""
    assert_same_as_script(turning, script)


def test_parameters_reach_the_function_and_its_declaration():
    @rl.rule(states=lambda n: n, soup=lambda n: range(1, n))
    def cycle(cell, around, n=3, eager=False):
        following = (cell + 1) % n
        return following if around.count(following) > (not eager) else cell

    script = """const states = 16; const soup = [1,2,3,4,5,6,7,8,9,10,11,12,13,14,15];
        fn next(cell, around) { let n = (cell + 1) % 16; if around.count(n) > 0 { n } else { cell } }"""
    assert_same_as_script(cycle(n=np.int64(16))(eager=True), script)
    assert rl.run(rule=cycle(n=5), **SOUP).rule == cycle(n=5).name == "cycle(n=5,eager=false)"
    with pytest.raises(TypeError, match="did you mean `eager`"):
        cycle(eagre=True)
    with pytest.raises(ValueError, match="`0.5` is not a valid value for `n`"):
        cycle(n=0.5)


def test_a_rule_with_too_many_cases_learns_them_as_they_come():
    @rl.rule(states=200, soup=range(1, 200))
    def highest(cell, around):
        return max(around.n, around.e, around.s, around.w)

    cells = np.random.default_rng(2).integers(0, 200, (9, 9))
    expected = np.max([np.roll(cells, by, axis) for by in (-1, 1) for axis in (0, 1)], axis=0)
    with pytest.warns(UserWarning, match="runs a cell at a time"):
        assert np.array_equal(rl.run(cells, rule=highest, topology="torus"), expected)
    with pytest.warns(UserWarning, match="runs a cell at a time"):
        assert rl.identify([[1] * 4] * 4, rule=highest, topology="torus")["kind"] == "still-life"


def test_a_function_is_compiled_once_until_what_it_reads_changes():
    calls = []
    table = np.zeros(9, int)

    def look_up(count):
        calls.append(count)
        return table[count]

    rule = rl.rule(lambda cell, around: look_up(around.count(1)))
    assert rl.run("block", rule=rule).population == 0
    compiling = len(calls)
    rl.run("glider", rule=rule, generations=5)
    assert len(calls) == compiling <= 2 * 18
    table[3] = 1
    assert rl.run("block", rule=rule).population == 4


def test_a_global_that_changes_is_seen(monkeypatch):
    assert rl.compare(rule=[life, "Life"])["count"] == 0
    monkeypatch.setitem(globals(), "BIRTH", {3, 6})
    assert rl.compare(rule=[life, "B36/S236"])["count"] == 0


def test_a_function_hides_no_rule_of_its_name():
    dead = rl.rule(lambda cell, around: 0, name="life")
    assert rl.compare("block", rule=[dead, "life"])["diverges_at"] == 1
    assert rl.compare("block", rule=[dead, life])["diverges_at"] == 1


def test_an_exception_keeps_its_traceback_and_gains_the_neighborhood():
    @rl.rule
    def dividing(cell, around):
        return 1 // (8 - around.count(1)) * 0

    with pytest.raises(ZeroDivisionError) as raised:
        rl.run("block", rule=dividing)
    report = "".join(traceback.format_exception(raised.value))
    assert "1 // (8 - around.count(1))" in report
    assert "with neighbors [1, 1, 1, 1, 1, 1, 1, 1]" in report


def test_an_exception_comes_back_from_the_threads_of_a_sweep():
    rule = rl.rule(lambda cell, around, by=1: cell // by)
    with pytest.raises(ZeroDivisionError, match=r"lambda\(by=0\)"):
        rl.sweep("block", rule=rule, generations=1, sweep={"params": {"by": [1, 2, 0]}})


def test_answers_that_cannot_occur_together_raise_nothing():
    @rl.rule(states=3)
    def careful(cell, around):
        assert around.count(1) + around.count(2) <= 8
        return cell

    assert rl.run("block", rule=careful).population == 4


@pytest.mark.parametrize("answer", [2, -1, None, 0.5, "1"])
def test_an_answer_that_is_no_state_is_refused(answer):
    with pytest.raises(ValueError, match=f"gave {answer!r} for a cell in state 0"):
        rl.run("block", rule=rl.rule(lambda cell, around: answer))


def coin():
    return random.random() < 0.5


def importing(cell, around):
    import random as own

    return own.random() < 1e-9


GENERATOR = np.random.default_rng(0)


@pytest.mark.parametrize(
    "function",
    [
        lambda cell, around: random.random() < 1e-9,
        lambda cell, around: randrange(1),
        lambda cell, around: np.random.rand() < 1e-9,
        lambda cell, around: GENERATOR.random() < 1e-9,
        lambda cell, around: coin(),
        functools.partial(lambda source, cell, around: source.random() < 1e-9, GENERATOR),
        lambda cell, around: time.time() < 0,
        importing,
    ],
)
def test_a_function_that_reads_random_numbers_is_refused(function):
    with pytest.raises(ValueError, match=r"not pure: it uses .* `around.chance"):
        rl.rule(function)


def test_a_function_that_changes_its_mind_is_refused():
    turns = iter(range(10**6))
    with pytest.raises(ValueError, match=r"two answers .* `around.chance"):
        rl.run("block", rule=rl.rule(lambda cell, around: next(turns) % 2))


@pytest.mark.parametrize(
    ("declared", "message"),
    [
        ({"states": 1}, "states"),
        ({"states": 1000}, "states"),
        ({"state": 3}, "did you mean `states`"),
        ({"neighborhood": "more"}, "did you mean `moore`"),
        ({"period": {"z": 2}}, "dict of x, y and t"),
        ({"period": {"t": 0}}, "period"),
        ({"colors": ["black", "bleu"]}, "bleu"),
        ({"block": True}, r"must take \(block\)"),
    ],
)
def test_a_bad_declaration_is_refused_at_once(declared, message):
    with pytest.raises((TypeError, ValueError), match=message):
        rl.rule(**declared)(lambda cell, around: cell)
