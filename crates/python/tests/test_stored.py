"""A frozen snapshot of a function. It must pass in every release, and is never accepted again."""

import rulelab as rl


def test_glider(rulelab_snapshot):
    @rl.rule
    def life(cell, around):
        return around.count(1) == 3 or (cell == 1 and around.count(1) == 2)

    rulelab_snapshot("glider", rule=life, topology="T8,6", generations=4)
