"""Times Life from Python: `python_sides.py SIDE LENGTH GENERATIONS`. Prints seconds and population."""

import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import rulelab as rl
from numpy.typing import NDArray

Cells = NDArray[Any]
#: A side is run again until this much time has passed, and its best run counts.
ENOUGH_SECONDS = 0.1


@rl.rule
def life(cell: int, around: rl.Around) -> bool:
    return around.count(1) == 3 or (cell == 1 and around.count(1) == 2)


def with_rule(rule: rl.Rule | str) -> Callable[[Cells, int], Cells]:
    def run(cells: Cells, steps: int) -> Cells:
        # `auto` would skip the cells that rest.
        board = rl.run(
            cells,
            rule=rule,
            topology="torus",
            generations=steps,
            engine="dense",
            threads=1,
        )
        return np.asarray(board)

    return run


def with_numpy(cells: Cells, steps: int) -> Cells:
    padded = np.pad(cells.astype(np.uint8), 1)
    inner = padded[1:-1, 1:-1]
    columns = np.empty_like(padded[1:-1])
    total = np.empty_like(inner)
    for _ in range(steps):
        padded[0], padded[-1] = padded[-2], padded[1]
        padded[:, 0], padded[:, -1] = padded[:, -2], padded[:, 1]
        np.add(padded[:-2], padded[2:], out=columns)
        np.add(columns[:, :-2], columns[:, 2:], out=total)
        total += columns[:, 1:-1]
        total += padded[1:-1, :-2]
        total += padded[1:-1, 2:]
        # Two neighbors and a live cell make 3 in this way, as do three neighbors.
        total |= inner
        np.equal(total, 3, out=inner.view(bool))
    return inner


def with_cellpylib(cells: Cells, steps: int) -> Cells:
    import cellpylib  # type: ignore[import-not-found, import-untyped, unused-ignore]

    frames = cellpylib.evolve2d(
        cells[np.newaxis], steps + 1, cellpylib.game_of_life_rule
    )
    return np.asarray(frames[-1])


SIDES = {
    "function": with_rule(life),
    "built-in": with_rule("B3/S23"),
    "numpy": with_numpy,
    "cellpylib": with_cellpylib,
}


def main() -> None:
    run = SIDES[sys.argv[1]]
    length = int(sys.argv[2])
    steps = int(sys.argv[3])
    cells = np.random.default_rng(0).integers(0, 2, (length, length))
    run(cells[:4, :4], 1)

    times: list[float] = []
    while sum(times) < ENOUGH_SECONDS:
        start = time.perf_counter()
        last = run(cells, steps)
        times.append(time.perf_counter() - start)
    print(min(times), last.sum())


main()
