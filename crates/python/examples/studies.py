"""Three classic studies. Run this file to see their figures."""

import numpy as np
import rulelab as rl
from numpy.typing import NDArray

COLORS = 4
#: The cells to each side, without the cell itself.
ROW = [(dx, 0) for dx in (-2, -1, 1, 2)]


@rl.rule(states=3, neighborhood=[(-1, 0), (1, 0)])
def totalistic(cell: int, around: rl.Around, code: int = 777) -> int:
    """The digit of `code`, in base 3, at the sum of three cells."""
    digit: int = code // 3 ** (cell + around.sum()) % 3
    return digit


def grow_from_one_cell(code: int, steps: int) -> NDArray[np.uint8]:
    """A row for each generation."""
    run = rl.frames([1], rule=totalistic(code=code), topology="line", generations=steps)
    rows: NDArray[np.uint8] = run[:, 0]
    return rows


def random_table(share: float, seed: int) -> NDArray[np.int64]:
    """Langton's lambda is the `share` of a rule's entries that are not state 0."""
    generator = np.random.default_rng(seed)
    shape = (COLORS,) * 5
    table = generator.integers(1, COLORS, shape) * (generator.random(shape) < share)
    table[0, 0, 0, 0, 0] = 0
    return table


def rule_of(table: NDArray[np.int64]) -> rl.Rule:
    @rl.rule(states=COLORS, neighborhood=ROW, soup=range(1, COLORS))
    def tabled(cell: int, around: rl.Around) -> int:
        return int(table[around.at(-2, 0), around.w, cell, around.e, around.at(2, 0)])

    return tabled


def entropy_at(share: float, seed: int = 0) -> float | None:
    """The entropy of a ring's states, in bits, once it has had time to settle."""
    board = rl.run(
        random=0.75,
        width=512,
        topology="ring",
        rule=rule_of(random_table(share, seed)),
        generations=400,
        measure={"quantities": ["entropy"], "from": 200},
    )
    return board.measures["mean_entropy"]


@rl.rule(states=8, neighborhood="von-neumann")
def sandpile(cell: int, around: rl.Around) -> int:
    """A cell with four grains gives one to each neighbor. Those at an edge fall off."""
    return cell % 4 + sum(around.count(tall) for tall in range(4, 8))


def avalanche(pile: NDArray[np.uint8], x: int, y: int) -> tuple[NDArray[np.uint8], int]:
    """Drops a grain, and gives the pile once it rests and how many generations that took."""
    pile = pile.copy()
    pile[y, x] += 1
    duration = rl.identify(pile, rule=sandpile, topology="box")["settles_at"]
    return np.asarray(rl.run(pile, rule=sandpile, topology="box", generations=duration)), duration


def main() -> None:
    print("Code 777 from one cell")
    for row in grow_from_one_cell(777, 20):
        print("".join(" .#"[state] for state in row).rstrip())

    print("\nlambda  entropy")
    for share in np.linspace(0, 0.75, 6):
        print(f"{share:6.2f}  {entropy_at(share):7.2f}")

    generator = np.random.default_rng(0)
    pile = np.full((32, 32), 2, np.uint8)
    durations = []
    for x, y in generator.integers(0, 32, (2000, 2)):
        pile, duration = avalanche(pile, x, y)
        durations.append(duration)
    print(f"\nThe sandpile holds {pile.mean():.2f} grains to a cell. Avalanches by duration:")
    for least in (1, 4, 16, 64):
        print(f"{least:3} or more: {sum(duration >= least for duration in durations)}")


if __name__ == "__main__":
    main()
