import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from support import gunheat

from gunheat.env import BattleEnv, VectorBattleEnv

# Some of these rounds are decided within max_ticks, each at its own time, and some are not.
OPTIONS = {"opponents": "sample/tracker", "ticks_per_step": 20, "max_ticks": 220, "field": (400, 400)}


@pytest.mark.parametrize(("mode", "threads"), list(zip(AutoresetMode, [1, 2, 3], strict=True)))
def test_it_gives_what_separate_environments_would_across_auto_resets(mode, threads):
    ours = gymnasium.make_vec("gunheat/Battle-v0", 3, autoreset_mode=mode, threads=threads, **OPTIONS)
    theirs = SyncVectorEnv([lambda: BattleEnv(**OPTIONS)] * 3, autoreset_mode=mode)
    assert isinstance(ours, VectorBattleEnv)
    assert_alike(ours.reset(seed=11), theirs.reset(seed=11))
    ours.action_space.seed(1)
    terminations = truncations = 0
    for _ in range(40):
        actions = ours.action_space.sample()
        step = ours.step(actions)
        assert_alike(step, theirs.step(actions))
        terminations, truncations = terminations + step[2].sum(), truncations + step[3].sum()
        if mode is AutoresetMode.DISABLED and (ended := step[2] | step[3]).any():
            with pytest.raises(ValueError, match="have ended"):
                ours.step(actions)
            assert_alike(ours.reset(options={"reset_mask": ended}), theirs.reset(options={"reset_mask": ended}))
    assert terminations and truncations
    ours.close()
    theirs.close()


def assert_alike(ours, theirs):
    for mine, other in zip(ours[:-1], theirs[:-1], strict=True):
        np.testing.assert_allclose(mine, other, rtol=1e-12, atol=1e-12)
    assert_infos_alike(ours[-1], theirs[-1])


def assert_infos_alike(ours, theirs):
    assert ours.keys() == theirs.keys()
    for name in (name for name in ours if not name.startswith("_")):
        mask = theirs["_" + name]
        assert data_equivalence(ours["_" + name], mask)
        if isinstance(ours[name], dict):
            assert_infos_alike(ours[name], theirs[name])
        else:
            np.testing.assert_array_equal(list(ours[name][mask]), list(theirs[name][mask]))


def test_an_episode_can_be_saved_after_its_auto_reset(tmp_path):
    env = VectorBattleEnv(2, "sample/tracker", autoreset_mode="SameStep", ticks_per_step=50, render_mode="rgb_array")
    env.reset(seed=[70, 90])
    while not (step := env.step(np.zeros((2, 5))))[2][1]:
        pass
    env.save_replay(tmp_path / "a.gunheat", 1, previous=True)
    result = gunheat("replay", tmp_path / "a.gunheat")
    assert (result["seed"], result["rounds"][0]["decidedAt"]) == (90, step[4]["final_info"]["tick"][1])
    assert [image.shape for image in env.render()] == [(600, 800, 3)] * 2
    env.close()


def test_one_bad_action_is_named_and_moves_no_battle():
    env = VectorBattleEnv(3, "sample/duck")
    env.reset(seed=1)
    actions = np.zeros((3, 5))
    with pytest.raises(ValueError, match=r"shape \(3, 5\)"):
        env.step(actions[0])
    actions[2, 1] = np.nan
    with pytest.raises(ValueError, match="environment 2: the action's turn is NaN"):
        env.step(actions)
    assert env.step(np.zeros((3, 5)))[4]["tick"].tolist() == [1, 1, 1]
    env.close()


@pytest.mark.parametrize("count", [0, 16_385])
def test_the_number_of_battles_has_limits(count):
    with pytest.raises(ValueError, match="from 1 to 16384"):
        VectorBattleEnv(count)
