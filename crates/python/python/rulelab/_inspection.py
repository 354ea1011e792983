"""What a function reads besides its arguments.

A rule is compiled once. So it must be compiled again when a notebook changes a variable that it
reads, and it must not read a source of random numbers.
"""

import dis
import functools
import os
import pickle
import random
import sysconfig
import time
from dataclasses import dataclass, field
from types import CodeType, FunctionType, MethodType, ModuleType

import numpy as np

_IMPURE_MODULES = {"random", "numpy.random", "secrets"}
_IMPURE_FUNCTIONS = (os.urandom, time.time, time.time_ns, time.monotonic, time.perf_counter)
_LIBRARY_FOLDERS = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))


@dataclass
class _Names:
    """Those in a function's code, and in the functions within it."""

    of_globals: set[str] = field(default_factory=set)
    of_modules: set[str] = field(default_factory=set)
    of_attributes: set[str] = field(default_factory=set)


@functools.lru_cache(maxsize=256)
def _names_in(outermost: CodeType) -> _Names:
    names = _Names()
    waiting = [outermost]
    while waiting:
        code = waiting.pop()
        waiting.extend(inner for inner in code.co_consts if isinstance(inner, CodeType))
        for instruction in dis.get_instructions(code):
            if instruction.opname == "LOAD_GLOBAL":
                names.of_globals.add(instruction.argval)
            elif instruction.opname == "IMPORT_NAME":
                names.of_modules.add(instruction.argval)
            elif instruction.opname in ("LOAD_ATTR", "LOAD_METHOD"):
                names.of_attributes.add(instruction.argval)
    return names


def _variables_of(function: FunctionType) -> dict[str, object]:
    names = sorted(_names_in(function.__code__).of_globals & function.__globals__.keys())
    variables = {name: function.__globals__[name] for name in names}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        try:
            variables[name] = cell.cell_contents
        except ValueError:
            continue  # It has no value yet.
    return variables


def _is_impure(value: object) -> bool:
    if isinstance(value, ModuleType):
        return value.__name__ in _IMPURE_MODULES
    if getattr(value, "__module__", None) in _IMPURE_MODULES:
        return True
    if any(value is function for function in _IMPURE_FUNCTIONS):
        return True
    owner = getattr(value, "__self__", value)
    return isinstance(owner, random.Random | np.random.Generator | np.random.RandomState)


class Inspection:
    """All that can be seen of some functions, and of the user's own functions that they call."""

    def __init__(self, *functions: object) -> None:
        #: Equal for as long as nothing that they read has changed.
        self.state: list[object] = []
        #: The name of something that they read which is never the same twice.
        self.impurity: str | None = None
        self.mentions_chance = False
        self._seen: set[int] = set()
        for function in functions:
            self._visit("the function", function, set())

    def _visit(self, name: str, value: object, attributes: set[str]) -> None:
        if _is_impure(value):
            self.impurity = name
        elif isinstance(value, ModuleType):
            self._visit_module(name, value, attributes)
        elif isinstance(value, FunctionType):
            self._visit_function(value)
        elif isinstance(value, MethodType):
            self._visit_all(name, value.__func__, value.__self__)
        elif isinstance(value, functools.partial):
            self._visit_all(name, value.func, *value.args, *value.keywords.values())
        elif isinstance(value, type):
            self._visit_members(name, value, attributes)
        else:
            self._note(value)
            self._visit_members(name, value, attributes | {"__wrapped__"})

    def _visit_all(self, name: str, *values: object) -> None:
        for value in values:
            self._visit(name, value, set())

    def _visit_module(self, name: str, module: ModuleType, attributes: set[str]) -> None:
        # NumPy loads this one only when it is first asked for.
        if module is np and "random" in attributes:
            self.impurity = f"{name}.random"
        self._visit_members(name, module, attributes)

    def _visit_members(self, name: str, owner: object, attributes: set[str]) -> None:
        members = getattr(owner, "__dict__", {})
        for attribute in sorted(attributes & members.keys()):
            # Leaving the name out below ends any circle of references.
            self._visit(f"{name}.{attribute}", members[attribute], attributes - {attribute})

    def _visit_function(self, function: FunctionType) -> None:
        code = function.__code__
        self.state.append(code)
        is_first = not self._seen
        is_library = code.co_filename.startswith(_LIBRARY_FOLDERS) and not is_first
        if id(function) in self._seen or is_library:
            return
        self._seen.add(id(function))

        names = _names_in(code)
        self.mentions_chance |= "chance" in names.of_attributes
        for module in names.of_modules & _IMPURE_MODULES:
            self.impurity = module
        for name, value in _variables_of(function).items():
            self._visit(name, value, names.of_attributes)
        defaults = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
        self._visit_all("a default argument", *defaults)

    def _note(self, value: object) -> None:
        try:
            self.state.append(pickle.dumps(value))
        except Exception:  # noqa: BLE001 (an object's own pickling may raise anything)
            self.state.append(id(value))
