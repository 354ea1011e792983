"""The `rulelab` command, as the wheel installs it."""

import sys
from pathlib import Path

from . import _native


def main() -> int:
    return _native.command(sys.argv, Path(sys.argv[0]).absolute())
