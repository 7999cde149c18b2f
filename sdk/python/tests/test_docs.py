import re
import shlex
import subprocess
import sys

import pytest
from support import REPOSITORY, blocks

from gunheat.env import BattleEnv, Options


@pytest.mark.parametrize("page", ["python.md", "environments.md", "training.md"])
def test_a_pages_code_runs_from_top_to_bottom(page, server, binary, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GUNHEAT_URL", server)
    shown, names = blocks(page, "(?:python|js)"), {}
    assert shown
    for code in shown:
        if file := re.match(r"// (\S+)\n", code):
            (tmp_path / file[1]).write_text(code)
        else:
            exec(compile(code, page, "exec"), names)
    for command in re.findall(r"^\$ gunheat (.*)", "".join(blocks(page, "console")), re.MULTILINE):
        subprocess.run([binary, *shlex.split(command)], check=True)


def test_the_manual_names_every_option_feature_control_and_component():
    page = (REPOSITORY / "docs/environments.md").read_text()
    with BattleEnv("sample/duck", observation="full") as env:
        components = env.reset()[1]["reward_components"]
    names = {*Options.__annotations__, *env.controls, *components, *(name.split(".")[-1] for name in env.features)}
    assert {name for name in names if f"`{name}`" not in page} == set()


@pytest.mark.slow
def test_the_benchmark_prints_its_three_rows():
    command = [sys.executable, REPOSITORY / "test/bench/environments.py", "--passes=1", "--rounds=2"]
    printed = subprocess.check_output(command, text=True)
    assert re.findall(r"(?m)^(Vector|Single|Robocode).* [\d,]+ \(", printed) == ["Vector", "Single", "Robocode"]
