"""`frames`: every generation of a run, as one array."""

from typing import Any, Unpack

import numpy as np

from . import _html, _native
from ._keywords import Keys, whole
from ._request import Request
from ._sources import BoardLike

#: An animation of a longer run leaves frames out.
_MOST_SHOWN = 200


class Frames(np.ndarray[Any, np.dtype[np.uint8]]):
    """An array that a notebook shows as an animation. What is made from it is a plain array."""

    _looks: _native.Looks | None = None

    def __getitem__(self, key: Any) -> Any:
        return np.asarray(self)[key]

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        plain = np.asarray(array)
        return plain[()] if plain.ndim == 0 else plain

    def _repr_html_(self) -> str | None:
        if self._looks is None or self.ndim != 3:
            return None
        count, height, width = self.shape
        if height == 1:
            # One row is shown through time, from the top.
            shown = self[:, 0][np.newaxis]
        else:
            shown = self[:: -(-count // _MOST_SHOWN)]
        with Request() as request:
            gif = self._looks.gif(request, shown.tobytes(), shown.shape[1:])
        return _html.image(gif, "gif", f"{count} frames of {width} x {height} cells")


def frames(
    board: "BoardLike | None" = None,
    *,
    generations: int | None = None,
    every: int = 1,
    **keys: Unpack[Keys],
) -> Frames:
    """Runs a board, and gives a `uint8` array of (frames, height, width).

    It has the first generation and every `every`th after it. On an infinite board all frames cover
    the area that any of them needs. A notebook shows the array as an animation, or a single row as
    a space-time picture. The other arguments are those of `run`.
    """
    if every < 1:
        raise ValueError(f"`every` must be at least 1, and is {every}")
    with Request(board, keys, Keys, generations=generations) as request:
        cells, shape, looks = _native.frames(request, whole(every))
    array = cells.reshape(-1, *shape).view(Frames)
    array._looks = looks
    return array
