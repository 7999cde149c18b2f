import json
import re
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from gunheat.env import binary

PACKAGE = Path(__file__).parents[1]
REPOSITORY = PACKAGE.parents[1]


def gunheat(*arguments):
    """Runs a command, and returns its JSON."""
    return json.loads(subprocess.check_output([binary(), *map(str, arguments), "--json"]))


@contextmanager
def serving(program, data, **settings):
    """Runs a server, and gives its address."""
    command = [program, "serve", "--listen", "127.0.0.1:0", "--data", data, "--log-level", "error", "--no-ladders"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **settings) as process:
        try:
            yield re.search(r"http://[\d.:]+", process.stdout.readline())[0]
        finally:
            process.terminate()


def frames_of(replay):
    return [json.loads(line) for line in subprocess.check_output([binary(), "replay", replay, "--frames"]).splitlines()]


def blocks(page, language):
    """The code that a page of the manual shows."""
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", (REPOSITORY / "docs" / page).read_text())


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return bool(state) and not state.startswith("Z")


def play(env, act, seed):
    """Plays an episode, and returns what each step gave."""
    observation, _ = env.reset(seed=seed)
    steps = []
    while not steps or not (steps[-1][2] or steps[-1][3]):
        steps.append(env.step(act(observation)))
        observation = steps[-1][0]
    return steps
