import gc
import os
import pickle
import signal
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from support import frames_of, gunheat, is_running, play, wait_until

from gunheat.env import AGENT, DEFAULT_REWARD, BattleEnv, EngineError, OneOf

STILL = [0, 0, 0, 0, 0]
FACE_TO_FACE = [(400, 100, 0), (400, 400, 180)]


def hunt(_):
    """With a radar lock and relative aim, it stands and fires head-on."""
    return [0, 0, 0, 1]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{}, {"actions": "discrete", "observation": "full", "radar": "lock"}])
def test_it_passes_gymnasiums_checks(options):
    with gymnasium.make("gunheat/Battle-v0", render_mode="rgb_array", **options) as env:
        check_env(env.unwrapped)


def test_a_tank_that_never_scans_learns_nothing_of_its_enemy():
    with BattleEnv("sample/tracker", starts=FACE_TO_FACE) as env:
        seen = np.array([step[0] for step in play(env, lambda _: STILL, 1)])
        columns = dict(zip(env.features, seen.T, strict=True))
    assert columns["power_taken"].any()
    assert not any(column.any() for name, column in columns.items() if name.startswith("contact"))


def test_a_contact_stays_where_it_was_last_seen_and_the_full_state_does_not():
    with BattleEnv("sample/walls", starts=[(400, 100, 0), (400, 400, 90)], observation="full") as env:
        env.reset(seed=1)
        seen = dict(zip(env.features, env.step([0, 0, 0, 0, 0.1])[0], strict=True))
        for _ in range(10):
            later = dict(zip(env.features, env.step(STILL)[0], strict=True))
    assert seen["contact0.distance"] == pytest.approx(300 / 500, abs=0.01)
    assert later["contact0.distance"] == pytest.approx(seen["contact0.distance"])
    assert (seen["contact0.age"], later["contact0.age"]) == (0, 0.5)
    assert later["tank1.x"] > seen["tank1.x"] + 0.1


def test_the_full_state_has_the_bullets_that_the_replay_has(tmp_path):
    with BattleEnv("sample/tracker", observation="full", max_ticks=200) as env:
        steps = play(env, lambda _: [1, 1, 0, 0.01, 0], 2)
        env.save_replay(tmp_path / "a.gunheat")
    for step, frame in zip(steps, frames_of(tmp_path / "a.gunheat"), strict=False):
        state = dict(zip(env.features, step[0], strict=True))
        xs = [(state[name[:-5] + "x"] + 1) * 400 for name in state if name.endswith(".power") and state[name]]
        assert sorted(xs) == pytest.approx(sorted(bullet["x"] for bullet in frame["bullets"]), abs=0.01)
    assert xs


def test_the_reward_components_add_up_to_the_replays_score(tmp_path):
    with BattleEnv("sample/duck", radar="lock", gun="relative") as env:
        steps = play(env, hunt, 5)
        env.save_replay(tmp_path / "won.gunheat")
    result = gunheat("replay", tmp_path / "won.gunheat")
    parts = [step[4]["reward_components"] for step in steps]
    total = {name: sum(part[name] for part in parts) for name in parts[0]}
    score = result["bots"][0]["score"]
    assert (total["win"], total["death"], steps[-1][2:4]) == (1, 0, (True, False))
    assert (total["bullet_damage"], total["survival"]) == pytest.approx((score["bulletDamage"], 50))
    assert sum(step[1] for step in steps) == pytest.approx(score["total"] / 100)
    assert (result["seed"], result["rounds"][0]["decidedAt"]) == (5, len(steps))


def test_running_out_of_ticks_is_truncation_and_dying_is_termination():
    with BattleEnv("sample/duck", max_ticks=10, ticks_per_step=4) as env:
        steps = play(env, lambda _: STILL, 1)
        assert [(step[4]["tick"], *step[2:4]) for step in steps] == [(4, 0, 0), (8, 0, 0), (10, False, True)]
    with BattleEnv(["sample/tracker", "sample/duck"], reward={"death": -7}, starts=FACE_TO_FACE) as env:
        assert play(env, lambda _: STILL, 1)[-1][1:4] == (-7, True, False)


def test_the_seed_draws_the_opponent_and_a_past_episode_can_be_saved(tmp_path):
    def opponent(seed):
        env.reset(seed=seed)
        env.reset()
        env.save_replay(tmp_path / "a.gunheat", previous=True)
        result = gunheat("replay", tmp_path / "a.gunheat")
        assert result["seed"] == seed
        return result["bots"][1]["name"]

    with BattleEnv(OneOf("sample/duck", "sample/walls")) as env:
        names = [opponent(seed) for seed in range(6)]
        assert set(names) == {"duck", "walls"}
        assert opponent(3) == names[3]


def test_a_picture_shows_each_tank_in_its_place():
    with BattleEnv(field=(600, 400), starts=[(100, 100, 0), (500, 300, 0)], render_mode="rgb_array") as env:
        env.reset(seed=1)
        image = env.render()
    assert image.shape == (400, 600, 3)
    ours, theirs, empty = image[400 - 88, 100], image[400 - 288, 500], image[88, 100]
    assert ours[2] > ours[0] and theirs[0] > theirs[2] and empty.max() < 40


@pytest.mark.parametrize(
    ("kind", "action", "message"),
    [
        ("continuous", [0, 0, 0], r"shape \(5,\), for drive, turn, gun, fire, radar, not \(3,\)"),
        ("continuous", [STILL], "shape"),
        ("continuous", "ahead", "must be numbers"),
        ("continuous", [0, 0, np.nan, 0, 0], "gun is NaN"),
        ("continuous", [np.inf, 0, 0, 0, 0], r"drive is \+Inf"),
        ("discrete", [0, 3, 0, 0, 0], "turn must be a whole number from 0 to 2, not 3"),
        ("discrete", [0, 0, 0, 0.5, 0], "fire must be a whole number"),
    ],
)
def test_a_bad_action_is_refused_and_changes_nothing(kind, action, message):
    with BattleEnv("sample/duck", actions=kind) as env:
        with pytest.raises(ValueError, match="call reset"):
            env.step(STILL)
        env.reset(seed=1)
        with pytest.raises(ValueError, match=message):
            env.step(action)
        assert env.step(STILL)[4]["tick"] == 1


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"opponents": "sample/wals"}, "did you mean sample/walls"),
        ({"opponents": [AGENT]}, "use ParallelBattleEnv"),
        ({"opponents": []}, "number of bots"),
        ({"field": (10, 600)}, "field width must be from 400"),
        ({"actions": "buttons"}, "'continuous', 'discrete'"),
        ({"ticks_per_step": 0}, "ticks per step must be from 1"),
        ({"reward": {"glory": 1}}, "bullet_damage.*not 'glory'"),
        ({"frame_skip": 4}, "no option 'frame_skip'"),
    ],
)
def test_a_bad_setting_is_named(settings, message):
    with pytest.raises((ValueError, TypeError), match=message):
        BattleEnv(**settings)


def test_an_opponents_flaws_are_told(tmp_path, capfd):
    bot = tmp_path / "flawed.js"
    bot.write_text("export default class {{")
    with pytest.raises(ValueError, match=r"flawed\.js:1"):
        BattleEnv(bot)
    bot.write_text('import { Robot } from "gunheat"; export default class extends Robot { run() { nonsense(); } }')
    with BattleEnv(bot) as env:
        for seed in range(3):
            env.reset(seed=seed)
    assert capfd.readouterr().err.count("flawed faulted") == 1


def test_a_dead_engine_is_an_error_every_time():
    env = BattleEnv("sample/duck")
    env.reset()
    os.kill(env.engine_pid, signal.SIGKILL)
    for _ in range(2):
        with pytest.raises(EngineError, match="killed by signal 9"):
            env.step(STILL)
    env.close()


def test_a_missing_binary_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("GUNHEAT_BINARY", str(tmp_path / "absent"))
    with pytest.raises(EngineError, match="cannot run .*absent"):
        BattleEnv()


def test_closing_or_dropping_an_environment_ends_its_engine():
    closed = BattleEnv("sample/duck")
    dropped = pickle.loads(pickle.dumps(closed))
    pids = {closed.engine_pid, dropped.engine_pid}
    assert sum(map(is_running, pids)) == 2
    closed.close()
    del dropped
    gc.collect()
    assert not any(map(is_running, pids))
    with pytest.raises(EngineError, match="closed"):
        closed.reset()


def test_the_engine_ends_when_python_is_killed():
    script = "from gunheat.env import BattleEnv; env = BattleEnv(); print(env.engine_pid, flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as python:
        engine = int(python.stdout.readline())
        assert is_running(engine)
        python.kill()
    wait_until(lambda: not is_running(engine))


def test_an_opponents_fault_is_told_when_it_happens(tmp_path, capfd):
    bot = tmp_path / "flawed.js"
    bot.write_text('import { Robot } from "gunheat"; export default class extends Robot { run() { nonsense(); } }')
    with BattleEnv(bot) as env:
        env.reset(seed=1)
        env.step(np.zeros(5))
        assert "flawed faulted" in capfd.readouterr().err


def test_the_default_reward_can_be_named_in_a_spec():
    with gymnasium.make("gunheat/Battle-v0", reward=DEFAULT_REWARD) as env:
        assert pickle.loads(pickle.dumps(env.spec)).kwargs["reward"] == DEFAULT_REWARD
