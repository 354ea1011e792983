"""`identify`, `census` and `search`."""

import json
from typing import TYPE_CHECKING, Any, Unpack

from . import _native, _tables
from ._keywords import FileName, Keys, Options, RuleLike, whole
from ._request import Request
from ._sources import BoardLike

if TYPE_CHECKING:
    from pandas import DataFrame

_FIND_COLUMNS = ["least", "greatest", "period", "displacement", "rle"]


def _count(keyword: str, value: int, least: int = 0) -> int:
    if not least <= value < 2**64:
        raise ValueError(f"`{keyword}` must be from {least} to 2**64 - 1, and is {value}")
    count: int = whole(value)
    return count


def identify(
    board: "BoardLike | None" = None, *, generations: int = 100_000, **keys: Unpack[Keys]
) -> dict[str, Any]:
    """Finds what a pattern becomes within `generations`.

    The keys are those of `rulelab identify --json`, such as `kind`, `period` and `apgcode`. The
    other arguments are those of `run`.
    """
    with Request(board, keys, Keys) as request:
        report = _native.identify(request, _count("generations", generations))
    found: dict[str, Any] = json.loads(report)
    return found


def census(
    scenario: FileName | None = None,
    *,
    rule: "RuleLike | None" = None,
    soups: int | None = None,
    root: str | None = None,
    symmetry: str | None = None,
    generations: int | None = None,
    variant: str | None = None,
    keep_going: bool = False,
    **options: Unpack[Options],
) -> "DataFrame":
    """Counts the objects that soups settle into, with a row for each, from the commonest.

    `attrs` has what `rulelab census --json` prints.

    Args:
        scenario: A file with a `[census]` table. The keywords go over it.
        rule: The rule.
        soups: How many to run.
        root: What their names start with.
        symmetry: Theirs, such as "D8_1".
        generations: How long each may take to settle.
        variant: One of the scenario's.
        keep_going: Whether to run all the soups of an explosive rule.
    """
    _tables.require_pandas()
    if scenario is not None and not str(scenario).endswith(".toml"):
        raise ValueError(f"`{scenario}` is no scenario; a rule goes in `rule=`")
    count = None if soups is None else _count("soups", soups, least=1)
    keys: dict[str, Any] = {"rule": rule, "generations": generations, "variant": variant}
    with Request(scenario, options, Options, **keys) as request:
        text, report = _native.census(request, count, root, symmetry, keep_going)
    table = _tables.of_csv(text)
    table.attrs = json.loads(report)
    return table


def search(
    board: "BoardLike | None" = None,
    *,
    within: int | str | tuple[int, int],
    generations: int = 10_000,
    **keys: Unpack[Keys],
) -> "DataFrame":
    """Finds every isotropic two-state rule in which a pattern comes back, moved or not.

    Each row is one evolution, with its `least` and `greatest` rule, `period`, `displacement` and
    `rle`. The other arguments are those of `run`.

    Args:
        within: The box that each generation must fit, as (width, height), "5x5" or 5.
        generations: The longest period to look for.
    """
    _tables.require_pandas()
    box = "x".join(map(str, within)) if isinstance(within, tuple | list) else str(within)
    with Request(board, keys, Keys) as request:
        finds = json.loads(_native.search(request, box, _count("generations", generations)))
    rows = [
        [find["least"], find["greatest"], find["period"], tuple(find["displacement"]), rle]
        for rle, find in finds
    ]
    return _tables.of_rows(rows, _FIND_COLUMNS)
