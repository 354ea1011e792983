"""The pytest fixture, with `rulelab review`."""

from pathlib import Path

TEST = """
import pytest
import rulelab as rl

@rl.rule
def own(cell, around):
    return around.count(1) in (SURVIVAL if cell else (3,))

SURVIVAL = (2, 3)

def test_glider(rulelab_snapshot):
    rulelab_snapshot("glider", rule=own, generations=4)
"""
SNAPSHOT = Path("test_own.py@test_glider.snap")


def run(pytester, **outcomes):
    result = pytester.runpytest_subprocess("-q")
    result.assert_outcomes(**outcomes)
    return result.stdout.str()


def test_review_settles_the_snapshot_of_a_function(pytester, command):
    pytester.makepyfile(test_own=TEST)
    assert "A new snapshot" in run(pytester, failed=1)
    assert "accepted" in command("review", answers="a\n")
    run(pytester, passed=1)

    # It is the snapshot that a scenario gets, and is no orphan beside one.
    Path("g.toml").write_text("generations = 4\nboard.pattern = 'glider'")
    assert "test_own" not in command("test", status=1)
    ours, theirs = (path.read_text() for path in (SNAPSHOT, Path("g.snap.new")))
    assert 'source: "test_own.py"' in ours
    assert (
        ours.split("\ntopology")[1].split("\nrule")[0]
        == theirs.split("\ntopology")[1].split("\nrule")[0]
    )
    command("reject")

    pytester.makepyfile(test_own=TEST.replace("(2, 3)", "(2, 3, 4)"))
    assert "The change began at generation 2, in the cell" in run(pytester, failed=1)
    assert "S4" in command("review", answers="r\n")
    assert SNAPSHOT.read_text() == ours


def test_ci_writes_nothing(pytester, monkeypatch):
    monkeypatch.setenv("CI", "true")
    pytester.makepyfile(test_own=TEST)
    run(pytester, failed=1)
    assert not list(Path().glob("*.snap*"))


def test_each_case_and_each_call_has_a_snapshot_of_its_own(pytester, command):
    more = """
@pytest.mark.parametrize("rule", ["B3/S23", "B3/S2", "b3/s23"])
def test_rules(rulelab_snapshot, rule):
    rulelab_snapshot("blinker", rule=rule, generations=1)
    rulelab_snapshot("block", rule=rule, generations=1, expect={"always": {"population": {"max": 4}}})
"""
    pytester.makepyfile(test_own=TEST + more)
    for outcomes in [{"failed": 4}, {"failed": 3, "passed": 1}]:
        run(pytester, **outcomes)
        command("accept")
    run(pytester, passed=4)
    assert len({path.name.lower() for path in Path().glob("*.snap")}) == 7
