"""The board that a run ends with."""

import io
import json
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _native, _tables
from ._keywords import FileName
from ._request import Request

if TYPE_CHECKING:
    from pandas import DataFrame


class Board:
    """The last board of a run. `np.asarray` gives its cells, and any call can go on from it.

    The array of an infinite board is the smallest rectangle that holds its cells; `bounds` says
    where that is.

    Attributes:
        rule: The rule's name.
        topology: The topology's name.
        width: In cells, or None if it is infinite.
        height: The same.
        generation: The board's generation.
        population: How many cells differ from the background.
        background: The state of empty space, which is 0 except under birth on 0.
        bounds: The `x`, `y`, `width` and `height` of the population, if there is any.
        hash: The hash that a snapshot has of it.
        measures: Each column of `measure=`, such as `mean_density`.
        failures: A message for each expectation that does not hold.
    """

    def __init__(self, last: _native.LastBoard, report: str) -> None:
        self._last = last
        self._report = json.loads(report)
        summary = self._report["summary"]
        self.rule: str = summary["rule"]
        self.topology: str = summary["topology"]
        self.width: int | None = summary["width"]
        self.height: int | None = summary["height"]
        self.generation: int = summary["generation"]
        self.population: int = int(summary["population"])
        self.background: int = summary["background"]
        self.bounds: dict[str, int] | None = summary["bounds"]
        self.hash: str = summary["hash"]
        self.measures: dict[str, float | None] = self._report["measures"]
        self.failures: list[str] = self._report["failures"]

    @property
    def samples(self) -> "DataFrame":
        """The samples of `measure=`: a row for each generation, and a column for each quantity."""
        columns = ["generation", *self._report["quantities"]]
        return _tables.of_rows(self._report["samples"], columns)

    def save(self, path: FileName) -> None:
        """Writes it in the format that the name asks for, such as `.rle`, `.csv` or `.png`."""
        with Request() as request:
            self._last.save(request, path)

    def to_rle(self) -> str:
        """The board as Golly reads it."""
        return self._encoded("rle").decode()

    def _encoded(self, extension: str) -> bytes:
        with Request() as request:
            return self._last.encode(request, extension)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a board holds bits, so its array is always a copy")
        return np.asarray(np.load(io.BytesIO(self._encoded("npy"))), dtype)

    def __repr__(self) -> str:
        return (
            f"<rulelab.Board {self.rule} on {self.topology}, "
            f"generation {self.generation}, population {self.population}>"
        )

    def _repr_png_(self) -> bytes:
        return self._encoded("png")
