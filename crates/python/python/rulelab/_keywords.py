"""The keywords that calls share, and how they become the text of a scenario."""

import difflib
import os
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict

import numpy as np
import tomli_w

if TYPE_CHECKING:
    from ._rule import Rule

FileName: TypeAlias = str | os.PathLike[str]
RuleLike: TypeAlias = "str | Rule"
Table: TypeAlias = Mapping[str, Any]


class Options(TypedDict, total=False):
    """How work is done. None of these changes an answer."""

    threads: int
    engine: str
    memory: int | str
    max_file_size: int | str
    max_script_operations: int | str
    max_cases: int | str
    libraries: Sequence[FileName]
    rule_folders: Sequence[FileName]
    progress: bool | Callable[[int, int], object]


class BoardKeys(TypedDict, total=False):
    """The keys of a scenario's `[board]` table."""

    file: FileName
    pattern: str
    random: float | Mapping[int, float] | Mapping[str, float]
    soup: str
    symmetry: str
    cells: str
    rle: str
    width: int
    height: int
    wall: int
    place: Sequence[Table]
    clear: Sequence[Sequence[int]]
    flip: Sequence[Sequence[int]]


class SharedKeys(Options, BoardKeys, total=False):
    """What the two sides of a comparison have in common."""

    seed: int
    plugins: Sequence[str]


class Keys(SharedKeys, total=False):
    """A scenario's keys, with those of its board beside them."""

    rule: RuleLike
    topology: str
    variant: str


def refuse_unknown(given: Iterable[str], known: Collection[str], noun: str) -> None:
    for name in given:
        if name not in known:
            near = difflib.get_close_matches(name, known, n=1)
            hint = f"did you mean `{near[0]}`?" if near else f"there are: {', '.join(known)}"
            raise TypeError(f"`{name}` is no {noun}; {hint if known else 'there are none'}")


def whole(number: Any) -> Any:
    """Lets 1e6 stand for a count."""
    return int(number) if isinstance(number, float) and number.is_integer() else number


def as_toml(keys: Table, spell: Callable[[Any], str]) -> str:
    """`spell` is given each value that has no form in TOML."""

    def plain(value: Any) -> Any:
        if isinstance(value, np.generic | np.ndarray):
            return value.tolist()
        if isinstance(value, str | int | float):
            return value
        if isinstance(value, os.PathLike):
            return os.fspath(value)
        if isinstance(value, Mapping):
            return {str(key): plain(item) for key, item in value.items() if item is not None}
        if isinstance(value, Iterable):
            return [plain(item) for item in value]
        return spell(value)

    return tomli_w.dumps(plain(keys))
