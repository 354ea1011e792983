"""One call's arguments, as the native part reads them."""

import functools
import os
from collections.abc import Mapping
from typing import Any, Self

from . import _native
from ._keywords import BoardKeys, Options, Table, as_toml, refuse_unknown, whole
from ._listener import Listener
from ._rule import Definition, Rule
from ._sources import source_of

_LARGEST_IN_TOML = 2**63 - 1
_cores = functools.cache(_native.cores)


def _amount(value: int | str | None) -> str | None:
    return None if value is None else str(whole(value))


def _paths(keyword: str, value: Any) -> list[Any]:
    if isinstance(value, str | os.PathLike):
        raise TypeError(f"`{keyword}` takes a list of paths")
    return list(value)


class Request:
    """Use it in a `with` statement, around the native call."""

    def __init__(
        self, board: Any = None, given: Table | None = None, known: type = Options, **more: Any
    ) -> None:
        """`given` are the user's keywords, all of them `known`, and `more` are further keys."""
        given = given or {}
        refuse_unknown(given, known.__annotations__, "keyword of this call")
        keys = {key: value for key, value in {**given, **more}.items() if value is not None}
        self._definitions: dict[Definition, str] = {}
        self.rules: list[tuple[str, _native.Compiled]] = []
        self._take_options(keys)
        self._take_board(board, keys)
        self.variant = keys.pop("variant", None)

        self.generations = None
        steps = keys["generations"] = whole(keys.get("generations"))
        if isinstance(steps, int) and steps > _LARGEST_IN_TOML:
            # The library refuses any number that is cut short here.
            self.generations = min(keys.pop("generations"), 2**127)
        self.keys = as_toml(keys, self.spell)

    def _take_options(self, keys: dict[str, Any]) -> None:
        self.threads = keys.pop("threads", _cores())
        if not 1 <= self.threads < 2**16:
            raise ValueError(f"`threads` must be from 1 to 65535, and is {self.threads}")
        self.engine = keys.pop("engine", "auto")
        self.memory = _amount(keys.pop("memory", None))
        self.max_file_size = _amount(keys.pop("max_file_size", None))
        self.max_script_operations = _amount(keys.pop("max_script_operations", None))
        self.max_cases = _amount(keys.pop("max_cases", None))
        self.libraries = _paths("libraries", keys.pop("libraries", ()))
        self.rule_folders = _paths("rule_folders", keys.pop("rule_folders", ()))
        self.listener = Listener(keys.pop("progress", None))

    def _take_board(self, board: Any, keys: dict[str, Any]) -> None:
        table = {key: keys.pop(key) for key in BoardKeys.__annotations__ if key in keys}
        self.source = None
        if isinstance(board, Mapping):
            for key in board.keys() & table.keys():
                raise TypeError(f"the board's `{key}` is given twice")
            table.update(board)
        elif board is not None:
            self.source = source_of(board)
        is_generated = self.source is None and table.keys() & {"random", "pattern", "soup"}
        if (
            "wall" in table
            and "place" not in table
            and (is_generated or isinstance(self.source, str))
        ):
            self.listener.warn("`wall` has no effect, as the board is no array and no file")
        if table:
            keys["board"] = table

    def spell(self, rule: Any) -> str:
        """The name by which the native part finds a rule. A function is compiled here."""
        if isinstance(rule, str):
            return rule
        if not isinstance(rule, Rule):
            hint = "; put `@rl.rule` above a function to make it a rule" if callable(rule) else ""
            raise TypeError(f"{rule!r} cannot stand in a scenario{hint}")

        definition = rule._definition
        if definition not in self._definitions:
            # No other rule has such a name, so a function called `life` hides nothing.
            self._definitions[definition] = f"<function {len(self.rules) + 1}>"
            self.rules.append((self._definitions[definition], definition.compiled()))
        name = self._definitions[definition]
        dict(self.rules)[name].compile(rule._spelled_as(definition.name))
        return rule._spelled_as(name)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.listener.clear()
        for definition in self._definitions:
            definition.note_own_changes()
