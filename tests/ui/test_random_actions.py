"""For a long run, set MONKEY_SEEDS to how many runs of 400 actions to make."""

import os

import pytest

from tests.ui.monkey import play


@pytest.mark.parametrize("seed", range(int(os.environ.get("MONKEY_SEEDS", 2))))
def test_random_actions(app, seed, tmp_path):
    play(app, seed, 400, tmp_path)
