"""`run` and `sweep`."""

from typing import TYPE_CHECKING, Unpack

from . import _native, _tables
from ._board import Board
from ._keywords import Keys, Table
from ._request import Request
from ._sources import BoardLike

if TYPE_CHECKING:
    from pandas import DataFrame


def run(
    board: "BoardLike | None" = None,
    *,
    generations: int | None = None,
    measure: Table | None = None,
    expect: Table | None = None,
    **keys: Unpack[Keys],
) -> Board:
    """Runs a board, and gives its last generation.

    Args:
        board: An array or a list of rows, a `Board`, a pattern's name, the text or the path of a
            board file, or the path of a scenario. Without one, give `random=`, `soup=` or the like.
        generations: How many steps to advance. The default is the scenario's, or else 1.
        measure: A scenario's `[measure]` table, as in `{"quantities": ["density"]}`.
        expect: Its `[expect]` table. What fails is a warning, and is listed in `Board.failures`.
        **keys: `rule`, `topology`, `seed`, `variant`, and the keys of a scenario's `[board]` table.
            They go over what a file says. `threads`, `engine`, `memory` and `progress` change only
            how the work is done.
    """
    tables = {"measure": measure, "expect": expect}
    with Request(board, keys, Keys, generations=generations, **tables) as request:
        return Board(*_native.run(request))


def sweep(
    board: "BoardLike | None" = None,
    *,
    generations: int | None = None,
    sweep: Table | None = None,
    measure: Table | None = None,
    expect: Table | None = None,
    series: bool = False,
    keep_going: bool = False,
    **keys: Unpack[Keys],
) -> "DataFrame":
    """Runs every combination of some axes, and gives a row for each.

    `attrs["failed"]` lists the cases in which an expectation fails. The other arguments are those
    of `run`.

    Args:
        board: The path of a scenario with a `[sweep]` table, or any other board.
        sweep: That table, as in `{"params": {"beta": [0.1, 0.2]}, "seed": range(10)}`.
        series: Whether to give a row for each sample of `measure`, and not for each case.
        keep_going: Whether a case that cannot be run gets a row that says so.
    """
    _tables.require_pandas()
    tables = {"sweep": sweep, "measure": measure, "expect": expect}
    with Request(board, keys, Keys, generations=generations, **tables) as request:
        text, failed = _native.sweep(request, series, keep_going)
    table = _tables.of_csv(text)
    table.attrs["failed"] = failed
    return table
