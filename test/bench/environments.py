"""Measures the Python environments' steps a second on one core, beside the real Robocode's ticks, in one run.

Run it with `make bench-python`. docs/benchmarks.md has the figures. It needs Linux.
"""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import argparse
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path

import numpy as np
from gunheat.env import BattleEnv, VectorBattleEnv

OPPONENT, ENVS = "sample/walls-c", 256
Pass = Callable[[], float]


def cpu_seconds(engine: int) -> float:
    """Those of this process and of the engine, in all threads, in user and kernel mode."""
    fields = Path(f"/proc/{engine}/stat").read_text().rpartition(")")[2].split()
    return time.process_time() + (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def random_actions(*shape: int) -> Iterator[np.ndarray]:
    return cycle(np.random.default_rng(1).uniform(-1, 1, (499, *shape)).astype(np.float32))


def vector_pass(env: VectorBattleEnv, steps: int) -> Pass:
    actions, calls = random_actions(ENVS, len(env.controls)), max(steps // ENVS, 1)
    env.reset(seed=1)

    def play() -> float:
        before = cpu_seconds(env.engine_pid)
        for action in islice(actions, calls):
            env.step(action)
        return calls * ENVS / (cpu_seconds(env.engine_pid) - before)

    return play


def single_pass(env: BattleEnv, steps: int) -> Pass:
    actions = random_actions(len(env.controls))
    env.reset(seed=1)

    def play() -> float:
        before = cpu_seconds(env.engine_pid)
        for action in islice(actions, steps):
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        return steps / (cpu_seconds(env.engine_pid) - before)

    return play


@contextmanager
def robocode(rounds: int) -> Iterator[Pass]:
    if not shutil.which("dpkg") or subprocess.run(["dpkg", "-L", "robocode"], capture_output=True).returncode:
        sys.exit("the peer is missing: sudo apt-get install robocode default-jdk-headless")
    with tempfile.TemporaryDirectory(prefix="gunheat-bench-") as scratch:
        shutil.copytree(Path(__file__).with_name("robocode"), scratch, dirs_exist_ok=True)
        subprocess.run(["sh", "prepare.sh"], cwd=scratch, check=True)
        pipe = subprocess.PIPE
        with subprocess.Popen(
            ["java", "@arguments"], cwd=scratch, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, text=True
        ) as peer:

            def play() -> float:
                assert peer.stdin and peer.stdout
                print("sample.Walls,sample.SpinBot", 800, 600, rounds, file=peer.stdin, flush=True)
                said = []
                for line in peer.stdout:
                    if line.startswith("played "):
                        ticks, nanoseconds = map(int, line.split()[1:3])
                        return ticks / nanoseconds * 1e9
                    said.append(line)
                sys.exit("the peer stopped:\n" + "".join(said))

            yield play


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures the Python environments beside Robocode.")
    parser.add_argument("--passes", type=int, default=5, help="how many measured passes to take the median of")
    parser.add_argument(
        "--rounds", type=int, default=50, help="a pass is this many rounds in Robocode, and scales ours"
    )
    arguments = parser.parse_args()
    with robocode(arguments.rounds) as peer:
        # Robocode has started already, so it keeps every core.
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
        vector, single = VectorBattleEnv(ENVS, OPPONENT), BattleEnv(OPPONENT)
        rows = [
            (f"Vector environment, {ENVS} battles", vector_pass(vector, 10_000 * arguments.rounds), 200_000),
            ("Single environment", single_pass(single, 1000 * arguments.rounds), 15_000),
            ("Robocode, Walls against SpinBot", peer, 0),
        ]
        # They take turns, so that a change in load falls on all alike. The first turn warms up.
        turns = [[play() for _, play, _ in rows] for _ in range(arguments.passes + 1)][1:]
        vector.close()
        single.close()

    print(f"Steps for each second of CPU time, against {OPPONENT}: the median of {arguments.passes} passes.\n")
    theirs = statistics.median(turn[-1] for turn in turns)
    for (title, _, target), rates in zip(rows, zip(*turns, strict=True), strict=True):
        rate = statistics.median(rates)
        spread = f"({min(rates):,.0f} to {max(rates):,.0f})"
        verdict = f"{rate / theirs:5.1f}× Robocode   target {target:,}, {'met' if rate >= target else 'MISSED'}"
        print(f"{title:32} {rate:9,.0f} {spread:22} {verdict if target else ''}".rstrip())


if __name__ == "__main__":
    main()
