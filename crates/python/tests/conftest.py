import json
import subprocess
import sys
from pathlib import Path

import pytest

pytest_plugins = ["pytester"]
COMMAND = Path(sys.executable).with_name("rulelab")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("CI", raising=False)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


@pytest.fixture
def command():
    """Runs the wheel's command, and gives what it prints, parsed if that is JSON."""

    def run(words, status=0, answers=""):
        arguments = [COMMAND, *words.split()]
        done = subprocess.run(arguments, capture_output=True, text=True, input=answers, check=False)
        assert done.returncode == status, done.stderr
        return json.loads(done.stdout) if "--json" in words else done.stdout + done.stderr

    return run
