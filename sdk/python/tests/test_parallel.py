from contextlib import closing

import pytest
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test
from pettingzoo.utils import parallel_to_aec
from support import gunheat

from gunheat.env import AGENT, ParallelBattleEnv

TEAMS = [[AGENT, AGENT], [AGENT, "sample/tracker"]]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("settings", [{}, {"seats": TEAMS, "actions": "discrete", "observation": "full"}])
def test_it_passes_pettingzoos_checks(settings):
    with closing(ParallelBattleEnv(ticks_per_step=10, **settings)) as env:
        parallel_api_test(env, num_cycles=1000)
        assert env.state_space.contains(env.state())
    parallel_seed_test(lambda: ParallelBattleEnv(ticks_per_step=10, **settings))


def test_it_converts_to_turns():
    with closing(parallel_to_aec(ParallelBattleEnv(ticks_per_step=20, render_mode="rgb_array"))) as env:
        api_test(env, num_cycles=200)


def test_an_agent_leaves_when_it_dies_and_its_team_plays_on(tmp_path):
    starts = [(100, 100, 0), (700, 100, 0), (700, 300, 0)]
    with closing(ParallelBattleEnv([[AGENT, AGENT], AGENT], radar="lock", gun="relative", starts=starts)) as env:
        env.reset(seed=1)
        left, wins = [], {}
        while env.agents:
            actions = {agent: [0, 0, 0, agent == "agent_2"] for agent in env.agents}
            observations, _, terminated, _, infos = env.step(actions)
            if "agent_1" in observations and not terminated["agent_1"]:
                seen = dict(zip(env.features, observations["agent_1"], strict=True))
            left += [agent for agent in terminated if terminated[agent]]
            wins |= {agent: info["reward_components"]["win"] for agent, info in infos.items()}
        env.save_replay(tmp_path / "a.gunheat")
    assert left == ["agent_1", "agent_0", "agent_2"]
    assert wins == {"agent_0": 0, "agent_1": 0, "agent_2": 1}
    assert (seen["contact0.known"], seen["contact0.ally"]) == (1, 0)
    assert [team["seats"] for team in gunheat("replay", tmp_path / "a.gunheat")["teams"]] == [[0, 1], [2]]


def test_a_missing_or_unknown_agent_is_named():
    with closing(ParallelBattleEnv()) as env:
        env.reset()
        with pytest.raises(ValueError, match="no action for agent_1"):
            env.step({"agent_0": [0] * 5})
        with pytest.raises(ValueError, match="no agent 'red'"):
            env.step({"red": [0] * 5})
        with pytest.raises(ValueError, match="agent_1: the action's drive is NaN"):
            env.step({"agent_0": [0] * 5, "agent_1": [float("nan")] * 5})
