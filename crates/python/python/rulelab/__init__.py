"""Cellular automata: a rule as a Python function, at SIMD speed.

    import rulelab as rl

    @rl.rule
    def life(cell, around):
        return around.count(1) == 3 or (cell == 1 and around.count(1) == 2)

    board = rl.run(random=0.3, rule=life, topology="torus", generations=100)

Keywords are the keys of a scenario, and every answer is that of the `rulelab` command.
"""

from . import _native
from ._board import Board
from ._comparing import Comparison, compare
from ._finding import census, identify, search
from ._frames import frames
from ._native import Around, Block
from ._rule import Rule, rule
from ._running import run, sweep

__all__ = [
    "Around",
    "Block",
    "Board",
    "Comparison",
    "Rule",
    "census",
    "compare",
    "frames",
    "identify",
    "rule",
    "run",
    "search",
    "sweep",
]
__version__: str = _native.VERSION
