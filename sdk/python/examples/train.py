"""Trains a tank with PPO, in NumPy alone, and exports it as a bot.

    python train.py --out run

It writes untrained.zip, trained.zip, curve.png and episode.gunheat there, and has gunheat judge the two bots.
"""

import os

# Matrices this small are multiplied faster on one thread. NumPy reads this as it loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import argparse
import json
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from gunheat.env import BattleEnv, Options, VectorBattleEnv, binary
from gunheat.export import Policy

Array = NDArray[Any]

SCORE = ["bullet_damage", "bullet_bonus", "ram_damage", "ram_bonus", "survival", "last_survivor"]
# Counting energy lets a wasted shot or a crash cost something at once.
REWARD = {**dict.fromkeys(SCORE, 0.02), "enemy_score": -0.02, "energy": 0.02}
# The radar keeps itself on the enemy. The policy has to learn to drive, to lead its target and to fire.
OPTIONS = Options(radar="lock", gun="relative", ticks_per_step=4, reward=REWARD)
ENVS, HORIZON, EPOCHS, BATCH = 128, 64, 3, 1024
DISCOUNT, TRACE, CLIP, LEARNING_RATE = 0.97, 0.9, 0.2, 1.5e-3
# Training draws its seeds from all 2**53, so it will not have met these.
TEST_SEED = 1


class Network:
    """Two hidden layers of 64, with tanh."""

    def __init__(self, inputs: int, outputs: int, gain: float, rng: np.random.Generator) -> None:
        self.layers: list[tuple[Array, Array]] = []
        for (width, height), size in zip(pairwise([inputs, 64, 64, outputs]), [1, 1, gain], strict=True):
            weights = rng.normal(0, size / np.sqrt(width), (height, width))
            self.layers.append((weights.astype(np.float32), np.zeros(height, np.float32)))
        self.parameters = [part for layer in self.layers for part in layer]

    def __call__(self, values: Array) -> Array:
        self.inputs = []
        for number, (weights, biases) in enumerate(self.layers):
            self.inputs.append(values if number == 0 else np.tanh(values))
            values = self.inputs[-1] @ weights.T + biases
        return values

    def gradients(self, slope: Array) -> list[Array]:
        """Takes the loss's slope by each output of the last call."""
        found: list[Array] = []
        for number in reversed(range(len(self.layers))):
            inputs = self.inputs[number]
            found = [slope.T @ inputs, slope.sum(0), *found]
            if number > 0:
                slope = (slope @ self.layers[number][0]) * (1 - inputs * inputs)
        return found


class Adam:
    def __init__(self, parameters: list[Array]) -> None:
        self.parameters, self.steps = parameters, 0
        self.moments = [(np.zeros_like(each), np.zeros_like(each)) for each in parameters]

    def descend(self, gradients: list[Array], rate: float) -> None:
        self.steps += 1
        rate *= (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for parameter, gradient, (mean, square) in zip(self.parameters, gradients, self.moments, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient * gradient - square)
            parameter -= rate * mean / (np.sqrt(square) + 1e-6)


@dataclass
class Rollout:
    observations: Array
    actions: Array
    log_chances: Array
    advantages: Array
    returns: Array
    share: float
    """The agent's part of all the points that were scored."""


class Learner:
    """A Gaussian policy, whose mean is what gets exported, and a critic."""

    def __init__(self, env: VectorBattleEnv, seed: int) -> None:
        self.env, self.rng = env, np.random.default_rng(seed)
        self.actor = Network(len(env.features), len(env.controls), 0.01, self.rng)
        self.critic = Network(len(env.features), 1, 1, self.rng)
        self.log_spread = np.full(len(env.controls), -0.5, np.float32)
        self.adam = Adam([*self.actor.parameters, self.log_spread, *self.critic.parameters])
        self.observation, _ = env.reset(seed=self.rng.integers(2**53, size=env.num_envs).tolist())

    def policy(self) -> Policy:
        return Policy(self.actor.layers, self.env.interface)

    def log_chance(self, noise: Array) -> Array:
        return np.asarray(-0.5 * (noise * noise).sum(-1) - self.log_spread.sum())

    def collect(self) -> Rollout:
        noise = self.rng.standard_normal((HORIZON, ENVS, len(self.log_spread)), np.float32)
        steps, own, theirs = [], 0.0, 0.0
        for offset in noise * np.exp(self.log_spread):
            before, action = self.observation, self.actor(self.observation) + offset
            # With no max_ticks, no episode is truncated.
            self.observation, reward, ended, _, info = self.env.step(action)
            steps.append((before, action, reward, ended))
            for which, report in (~ended, info), (ended, info.get("final_info", info)):
                own += sum(report["reward_components"][name][which].sum() for name in SCORE)
                theirs += report["reward_components"]["enemy_score"][which].sum()
        observations, actions, rewards, ends = (np.stack(column) for column in zip(*steps, strict=True))
        values = self.critic(np.concatenate([observations, self.observation[None]]))[..., 0]
        advantages = np.zeros_like(values)
        for t in reversed(range(HORIZON)):
            future = DISCOUNT * ~ends[t] * (values[t + 1] + TRACE * advantages[t + 1])
            advantages[t] = rewards[t] + future - values[t]
        columns = observations, actions, self.log_chance(noise), advantages[:-1], (advantages + values)[:-1]
        flat = [column.reshape(HORIZON * ENVS, *column.shape[2:]) for column in columns]
        return Rollout(flat[0], flat[1], flat[2], flat[3], flat[4], share=float(own / max(own + theirs, 1)))

    def batches(self) -> Iterator[Array]:
        for _ in range(EPOCHS):
            yield from self.rng.permutation(HORIZON * ENVS).reshape(-1, BATCH)

    def improve(self, rollout: Rollout, rate: float) -> None:
        advantages = (rollout.advantages - rollout.advantages.mean()) / (rollout.advantages.std() + 1e-8)
        for rows in self.batches():
            observations, advantage, spread = rollout.observations[rows], advantages[rows], np.exp(self.log_spread)
            noise = (rollout.actions[rows] - self.actor(observations)) / spread
            ratio = np.exp(self.log_chance(noise) - rollout.log_chances[rows])
            # The clipped objective is flat once a step has moved far enough in the direction that pays.
            free = np.where(advantage > 0, ratio < 1 + CLIP, ratio > 1 - CLIP)
            slope = (-advantage * ratio * free / BATCH)[:, None]
            error = self.critic(observations) - rollout.returns[rows, None]
            actor, critic = self.actor.gradients(slope * noise / spread), self.critic.gradients(error / BATCH)
            self.adam.descend([*actor, (slope * (noise * noise - 1)).sum(0), *critic], rate)


def plot(shares: list[float], opponent: str, path: Path) -> None:
    figure = Figure(figsize=(7, 3.5), layout="tight")
    axes = figure.subplots()
    axes.plot(np.arange(1, len(shares) + 1) * HORIZON * ENVS / 1e6, 100 * np.array(shares))
    axes.axhline(50, color="gray", linestyle=":")
    axes.set(xlabel="Steps (millions)", ylabel=f"Share of the score against {opponent} (%)", ylim=(0, 100))
    axes.yaxis.label.set_fontsize(9)
    figure.savefig(path)


def save_episode(policy: Policy, opponent: str, path: Path) -> None:
    with BattleEnv(opponent, **OPTIONS) as env:
        (observation, _), ended = env.reset(seed=TEST_SEED), False
        while not ended:
            observation, _, ended, _, _ = env.step(policy(observation))
        env.save_replay(path)


def gunheat(*arguments: object) -> Any:
    command = [binary(), *map(str, arguments), "--seed", str(TEST_SEED), "--json"]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def judge(untrained: Path, trained: Path, opponent: str, rounds: int, battles: int) -> None:
    ours, theirs = gunheat("fight", trained, opponent, "--rounds", rounds)["bots"]
    share = ours["score"]["total"] / (ours["score"]["total"] + theirs["score"]["total"])
    print(f"Over {rounds} rounds it takes {share:.1%} of the score, and skips {ours['skippedTicks']} ticks.")
    outcome = gunheat("compare", untrained, trained, "--against", opponent, "--max-battles", battles, "--replays=")
    print(f"Beside the untrained policy it is {outcome['verdict']}, after {outcome['battles']} battles.")


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains a tank with PPO, and exports it as a bot.")
    parser.add_argument("--out", type=Path, default=Path("run"), help="the folder to write into")
    parser.add_argument("--opponent", default="sample/walls", help="any bot")
    parser.add_argument("--steps", type=int, default=500_000, help="how long to train")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--test-rounds", type=int, default=100, help="the length of the final fight")
    parser.add_argument("--test-battles", type=int, default=200, help="the most battles for the final comparison")
    arguments = parser.parse_args()
    out: Path = arguments.out
    out.mkdir(parents=True, exist_ok=True)

    env = VectorBattleEnv(ENVS, arguments.opponent, autoreset_mode="SameStep", **OPTIONS)
    learner, shares, began = Learner(env, arguments.seed), [], time.monotonic()
    untrained = learner.policy().export(out / "untrained.zip")
    updates = max(arguments.steps // (HORIZON * ENVS), 1)
    for update in range(updates):
        rollout = learner.collect()
        learner.improve(rollout, LEARNING_RATE * (1 - update / updates))
        shares.append(rollout.share)
        if (update + 1) % 20 == 0 or update + 1 == updates:
            steps, seconds = len(shares) * HORIZON * ENVS, time.monotonic() - began
            print(f"{steps:>11,} steps {seconds:5.0f} s {np.mean(shares[-10:]):6.1%} of the score", flush=True)
    env.close()

    policy = learner.policy()
    plot(shares, arguments.opponent, out / "curve.png")
    save_episode(policy, arguments.opponent, out / "episode.gunheat")
    trained = policy.export(out / "trained.zip")
    judge(untrained, trained, arguments.opponent, arguments.test_rounds, arguments.test_battles)


if __name__ == "__main__":
    main()
