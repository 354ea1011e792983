"""Threads, signals, forks, and what the wheel installs."""

import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
import rulelab as rl

BUSY = {"random": 0.5, "rule": "B34/S34", "topology": "T256,256"}
ENDLESS = {
    "run": lambda **options: rl.run(generations=10**12, **BUSY, **options),
    "frames": lambda **options: rl.frames(generations=10**12, every=10**11, **BUSY, **options),
    "identify": lambda **options: rl.identify(generations=10**12, **BUSY, **options),
    "sweep": lambda **options: rl.sweep(
        generations=1000, sweep={"seed": {"from": 0, "to": 10**7}}, **BUSY, **options
    ),
    "census": lambda **options: rl.census(rule="Life", soups=10**12, **options),
    "search": lambda **options: rl.search("acorn", within=20, **options),
}


def python(code):
    done = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, timeout=60, check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def native_threads():
    return len(os.listdir("/proc/self/task"))


@pytest.mark.parametrize("name", ENDLESS)
def test_long_work_reports_and_stops_on_an_interrupt(name):
    has_reported = threading.Event()

    def interrupt():
        # This thread runs only if the call has released the GIL.
        has_reported.wait(60)
        signal.raise_signal(signal.SIGINT)

    before = native_threads()
    thread = threading.Thread(target=interrupt)
    thread.start()
    with pytest.raises(KeyboardInterrupt):
        ENDLESS[name](threads=3, progress=lambda done, total: has_reported.set())
    thread.join()
    assert has_reported.is_set()

    for _ in range(600):
        if native_threads() <= before:
            return
        threading.Event().wait(0.1)
    pytest.fail("the work went on after the interrupt")


def test_an_interrupt_reaches_a_function_and_is_not_remembered():
    waits = [True]

    @rl.rule
    def stuck(cell, around):
        if waits and waits.pop():
            signal.raise_signal(signal.SIGINT)
        return cell

    with pytest.raises(KeyboardInterrupt):
        rl.run("block", rule=stuck)
    assert rl.run("block", rule=stuck).population == 4


def test_a_forked_process_can_run_boards():
    code = """import multiprocessing, rulelab as rl
def population(steps): return rl.run("r-pentomino", generations=steps).population
population(1)
with multiprocessing.get_context("fork").Pool(2) as pool: print(pool.map(population, [100, 1103]))"""
    assert python(code) == "[121, 116]\n"


def test_pandas_is_needed_only_for_a_table():
    code = """import sys; sys.modules["pandas"] = None
import rulelab as rl
print(rl.run("block").population)
try: rl.census(rule="Life", soups=10**12)
except ModuleNotFoundError as error: print(error)"""
    assert python(code) == "4\na table needs pandas: `pip install pandas`\n"


def test_the_command_has_its_statuses_and_can_start_itself(command):
    assert command("--version") == f"rulelab {rl.__version__}\n"
    assert "unknown rule" in command("run --pattern block -r nothing", status=2)
    command("plugin new own --lang c")
    subprocess.run(["make", "-C", "own"], check=True, capture_output=True)
    command("plugin check own/libown.so")
    board = rl.run("glider", rule="own", libraries=[Path("own/libown.so")], generations=4)
    assert (board.rule, board.population) == ("own", 5)
