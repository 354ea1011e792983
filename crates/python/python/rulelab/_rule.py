"""A function as a rule."""

import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, TypedDict, Unpack, overload

import numpy as np

from . import _native
from ._inspection import Inspection
from ._keywords import refuse_unknown

Function: TypeAlias = Callable[..., Any]
Parameter: TypeAlias = bool | int | float | str


class Declared(TypedDict, total=False):
    """What `rule` can be told. In place of a value, a function of the parameters will do."""

    states: int | Function
    neighborhood: str | Sequence[Sequence[int]] | Function
    period: Mapping[str, int] | Function
    names: Sequence[str] | Function
    colors: Sequence[str] | Function
    draws: Mapping[str, float] | Sequence[float] | Function
    soup: Sequence[int] | Function
    counts_only: bool | Function


@dataclass
class Declaration:
    """A rule with a value for each parameter, as the native part reads it."""

    name: str
    file: str
    function: Function
    block: bool
    mentions_chance: bool
    period: list[int]
    draws: list[float]
    draw_names: list[str]
    states: int = 2
    neighborhood: str | Sequence[Sequence[int]] = "moore"
    names: Sequence[str] = ()
    colors: Sequence[str] = ()
    soup: Sequence[int] = (1,)
    counts_only: bool = False


def _spelled(value: Parameter) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _with_values(name: str, values: Mapping[str, Parameter]) -> str:
    pairs = ",".join(f"{key}={_spelled(value)}" for key, value in values.items())
    return f"{name}({pairs})" if pairs else name


def _read(key: str, text: str, default: Parameter) -> Parameter:
    """The value that `text` spells, of the type that `default` has."""
    try:
        if isinstance(default, bool):
            return {"true": True, "false": False}[text]
        return type(default)(text)
    except (KeyError, ValueError):
        kind = type(default).__name__
        message = f"`{text}` is not a valid value for `{key}`, whose default is of type {kind}"
        raise ValueError(message) from None


def _defaults_of(function: Function, name: str, block: bool) -> dict[str, Parameter]:
    signature = inspect.signature(function)
    arguments = ["block"] if block else ["cell", "around"]
    try:
        signature.bind(*arguments)
    except TypeError:
        wanted = ", ".join(arguments)
        hint = "" if block else "; a rule of blocks needs `block=True`"
        message = f"rule `{name}` must take ({wanted}), and have a default for the rest{hint}"
        raise TypeError(message) from None
    rest = list(signature.parameters.values())[len(arguments) :]
    return {one.name: one.default for one in rest if isinstance(one.default, Parameter)}


class Definition:
    """A decorated function, and what has been compiled of it."""

    def __init__(self, function: Function, name: str, block: bool, declared: Declared) -> None:
        self.function = function
        self.name = name
        self.block = block
        self.declared: dict[str, Any] = dict(declared)
        self.defaults = _defaults_of(function, name, block)
        self._inspection = self._inspect()
        self._compiled = _native.Compiled(self._declare, list(self.defaults))
        for key in ("neighborhood", "draws"):
            if block and key in declared:
                raise TypeError(f"a rule of blocks has no `{key}`")
        _native.Compiled.check(self._declare([None] * len(self.defaults)))

    def compiled(self) -> _native.Compiled:
        """What holds for the variables that the function reads, as they are now."""
        earlier = self._inspection
        self._inspection = self._inspect()
        if self._inspection.state != earlier.state:
            self._compiled = _native.Compiled(self._declare, list(self.defaults))
        return self._compiled

    def note_own_changes(self) -> None:
        """A function that counts or logs its calls has not become another rule by that."""
        self._inspection = Inspection(self.function, *self.declared.values())

    def _inspect(self) -> Inspection:
        inspection = Inspection(self.function, *self.declared.values())
        if inspection.impurity:
            raise ValueError(
                f"rule `{self.name}` is not pure: it uses `{inspection.impurity}`. A rule is run "
                "once for each case and then compiled; for a random choice, call `around.chance(p)`"
            )
        return inspection

    def _declare(self, texts: Sequence[str | None]) -> Declaration:
        values = dict(self.defaults)
        for key, text in zip(self.defaults, texts, strict=True):
            if text is not None:
                values[key] = _read(key, text, self.defaults[key])
        declared = {key: _evaluated(value, values) for key, value in self.declared.items()}

        period = declared.pop("period", {})
        if not isinstance(period, Mapping) or not period.keys() <= {"x", "y", "t"}:
            raise ValueError('`period` must be a dict of x, y and t, as in {"t": 2}')
        draws = declared.pop("draws", [])
        # A script's draws are in the order of their names too, so the two get the same luck.
        draw_names = sorted(draws) if isinstance(draws, Mapping) else []
        code = getattr(self.function, "__code__", None)
        return Declaration(
            name=_with_values(self.name, values),
            file=code.co_filename if code else "in Python",
            function=functools.partial(self.function, **values),
            block=self.block,
            mentions_chance=self._inspection.mentions_chance,
            period=[period.get(axis, 1) for axis in "xyt"],
            draws=[draws[name] for name in draw_names] if draw_names else list(draws),
            draw_names=draw_names,
            **declared,
        )


def _evaluated(declared: Any, values: Mapping[str, Parameter]) -> Any:
    if not callable(declared):
        return declared
    wanted = inspect.signature(declared).parameters
    return declared(**{key: value for key, value in values.items() if key in wanted})


class Rule:
    """A function that can stand wherever a rule's name can. `rule` makes one.

    Call it with keywords to get the same rule with other parameters, as in `sir(beta=0.2)`.
    """

    def __init__(self, definition: Definition, values: Mapping[str, Parameter]) -> None:
        self._definition = definition
        self._values = values
        self.__wrapped__ = definition.function
        self.__doc__ = definition.function.__doc__

    @property
    def name(self) -> str:
        """What results call it: its name, with the value of each parameter."""
        return _with_values(self._definition.name, {**self._definition.defaults, **self._values})

    @property
    def function(self) -> Function:
        """The function as it was written."""
        return self._definition.function

    def __call__(self, **parameters: Parameter) -> "Rule":
        defaults = self._definition.defaults
        refuse_unknown(parameters, defaults, f"parameter of `{self._definition.name}`")
        values = dict(self._values)
        for key, value in parameters.items():
            text = _spelled(value.item() if isinstance(value, np.generic) else value)
            if text != text.strip() or set(text) & set("(),:"):
                raise ValueError(f"the value of `{key}` cannot stand in a rule's name: {text!r}")
            values[key] = _read(key, text, defaults[key])
        return Rule(self._definition, values)

    def __repr__(self) -> str:
        return f"<rulelab.Rule {self.name}>"

    def _spelled_as(self, name: str) -> str:
        return _with_values(name, self._values)


@overload
def rule(
    function: Function, /, *, name: str = ..., block: bool = ..., **declared: Unpack[Declared]
) -> Rule: ...
@overload
def rule(
    *, name: str = ..., block: bool = ..., **declared: Unpack[Declared]
) -> Callable[[Function], Rule]: ...
def rule(
    function: Function | None = None,
    /,
    *,
    name: str = "",
    block: bool = False,
    **declared: Unpack[Declared],
) -> Rule | Callable[[Function], Rule]:
    """Makes a rule of a function `(cell, around)` that gives the cell's next state.

    The function is run for each way that its questions to `around` can be answered, and the
    answers are compiled. So it must be pure. Any further argument whose default is a number, a
    Boolean or text is a parameter.

    Args:
        name: What results call it. The default is the function's name.
        block: Whether it takes one `Block` instead, and gives the next nw, ne, sw and se.
        states: How many there are, from 2 to 256. The default is 2.
        neighborhood: "moore", "von-neumann", "hexagonal", or a list of (dx, dy).
        period: After how many cells and generations `around.x`, `.y` and `.t` repeat, as in
            `{"x": 2, "t": 2}`.
        names: The states' names, from 0.
        colors: Their colors, such as "black" or "#ff8800".
        draws: The probabilities behind `around.draw`, by name or in a list.
        soup: The states that a random board has besides 0. The default is `[1]`.
        counts_only: A promise that it never asks where a neighbor is.
    """
    refuse_unknown(declared, Declared.__annotations__, "keyword")

    def decorate(function: Function) -> Rule:
        own_name = getattr(function, "__name__", "").strip("<>") or "rule"
        return Rule(Definition(function, name or own_name, block, declared), {})

    return decorate if function is None else decorate(function)
