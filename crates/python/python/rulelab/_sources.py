"""What a board can be given as."""

import io
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._keywords import FileName, Table

if TYPE_CHECKING:
    from ._board import Board

BoardLike: TypeAlias = "ArrayLike | Board | FileName | Table"
#: The bytes of a board file, an earlier run's board, a pattern's name, or a file.
Source: TypeAlias = bytes | _native.LastBoard | str | Path


def source_of(board: Any) -> Source:
    if isinstance(last := getattr(board, "_last", None), _native.LastBoard):
        return last
    if isinstance(board, os.PathLike):
        return Path(board)
    if not isinstance(board, str):
        return _as_npy(board)
    if "\n" in board or board.endswith("!"):
        return board.encode()
    is_file = "." in board or "/" in board or os.path.isfile(board)
    return Path(board) if is_file else board


def _as_npy(board: Any) -> bytes:
    if np.ma.is_masked(board):
        raise ValueError("the array has masked cells; fill them, with a wall's value or a state")
    array = np.asarray(board)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"a board's cells are whole numbers or Booleans, and not {array.dtype}")
    if array.ndim not in (1, 2) or array.size == 0:
        raise ValueError(f"a board has rows and columns, and the array has the shape {array.shape}")

    if array.dtype.kind == "f":
        array = array.astype(np.float64, order="C")
    elif array.min() >= 0 and array.max() <= 255:
        # Bytes in rows are read far faster than any other layout.
        array = array.astype(np.uint8, order="C", copy=False)
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()
