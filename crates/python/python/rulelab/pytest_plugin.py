"""The `rulelab_snapshot` fixture, which pytest finds wherever rulelab is installed."""

import hashlib
import re
from pathlib import Path
from typing import Unpack

import pytest

from . import _native
from ._keywords import Keys, Table
from ._request import Request
from ._sources import BoardLike

_LONGEST_NAME = 100


def _file_name(name: str) -> str:
    """One that every file system takes, and that differs for each name, whatever its case."""
    plain = re.sub(r"[^a-z0-9_-]+", "-", name.lower()).strip("-")[:_LONGEST_NAME]
    if plain == name:
        return name
    return f"{plain}-{hashlib.sha256(name.encode()).hexdigest()[:8]}"


class Snapshot:
    """Holds runs against the snapshots of one test."""

    def __init__(self, file: Path, test: str) -> None:
        self._file = file
        self._test = test
        self._count = 0

    def __call__(
        self,
        board: "BoardLike | None" = None,
        *,
        generations: int | None = None,
        expect: Table | None = None,
        snapshot: Table | None = None,
        sweep: Table | None = None,
        **keys: Unpack[Keys],
    ) -> None:
        """Takes the arguments of `rulelab.run`, and a scenario's `[snapshot]` or `[sweep]` table.

        The test fails if the run differs from its snapshot or has none. It then leaves a pending
        one, which `rulelab review` settles.
        """
        __tracebackhide__ = True
        self._count += 1
        # A test's own name has no dash, so these are told from those of the next test.
        name = _file_name(self._test) + (f"-{self._count}" if self._count > 1 else "")
        tables = {"expect": expect, "snapshot": snapshot, "sweep": sweep}
        with Request(board, keys, Keys, generations=generations, **tables) as request:
            story = _native.snapshot(request, self._file, name)
        if story:
            pytest.fail(story, pytrace=False)


@pytest.fixture
def rulelab_snapshot(request: pytest.FixtureRequest) -> Snapshot:
    """Call it as you would `rulelab.run`, to hold the run against `FILE.py@TEST.snap`."""
    return Snapshot(request.path, request.node.nodeid.partition("::")[2])
