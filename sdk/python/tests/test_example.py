import re
import shlex
import subprocess
import sys

import numpy as np
import pytest
import train
from support import REPOSITORY, blocks


def run_as_the_manual_does(folder, *budget):
    (command,) = re.findall(r"(?m)^\$ python (.*)", "".join(blocks("training.md", "console")))
    script, *arguments = shlex.split(command)
    return subprocess.check_output([sys.executable, REPOSITORY / script, *arguments, *budget], cwd=folder, text=True)


def test_it_trains_plots_exports_and_judges(tmp_path):
    printed = run_as_the_manual_does(tmp_path, "--steps=1", "--test-rounds=1", "--test-battles=4")
    written = {path.name: path.read_bytes() for path in tmp_path.glob("run/*")}
    assert written.keys() == {"untrained.zip", "trained.zip", "curve.png", "episode.gunheat"}
    assert written["trained.zip"] != written["untrained.zip"] and written["curve.png"].startswith(b"\x89PNG")
    assert "skips 0 ticks" in printed and "after 4 battles" in printed


def test_the_networks_gradients_are_its_slopes():
    rng = np.random.default_rng(1)
    network, inputs, slope = train.Network(3, 2, 1, rng), rng.normal(size=(5, 3)), rng.normal(size=(5, 2))
    before = (network(inputs) * slope).sum()
    for parameter, gradient in zip(network.parameters, network.gradients(slope), strict=True):
        kept = parameter.copy()
        parameter += rng.normal(0, 1e-5, parameter.shape)
        assert (network(inputs) * slope).sum() - before == pytest.approx(
            (gradient * (parameter - kept)).sum(), rel=0.01
        )
        parameter[:] = kept


@pytest.mark.slow
def test_it_learns_to_beat_walls(tmp_path):
    printed = run_as_the_manual_does(tmp_path)
    print(printed)
    assert float(re.search(r"takes ([\d.]+)% of the score, and skips 0 ticks", printed)[1]) > 50
    assert "it is better" in printed
