"""Installs the package as its users do. Whatever it depends on comes from this environment, so nothing is fetched."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from urllib.request import urlopen

import pytest
from support import PACKAGE, REPOSITORY, serving

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
WHEEL = [*PIP, "wheel", "--no-deps", "--no-build-isolation", "--no-cache-dir", "--wheel-dir"]


def run(*command, **settings):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **settings).stdout


def git_url(scratch):
    """Makes a repository whose one commit is the files as they are now."""
    git = ["git", f"--git-dir={scratch}/origin.git", f"--work-tree={REPOSITORY}"]
    run("git", "init", "--quiet", "--bare", f"{scratch}/origin.git")
    run(*git, "add", "--all", cwd=REPOSITORY)
    run(*git, "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--no-gpg-sign", "-qnm", "All")
    return f"git+file://{scratch}/origin.git#subdirectory=sdk/python"


# A clone is in another folder, so Go compiles all our packages again.
@pytest.fixture(scope="module", params=["checkout", pytest.param("git", marks=pytest.mark.slow)])
def wheel(request, tmp_path_factory):
    scratch = tmp_path_factory.mktemp("wheel")
    # With any other setting, Go would compile every library again too.
    env = {**os.environ, "CGO_ENABLED": run("go", "env", "CGO_ENABLED").strip()}
    run(*WHEEL, scratch, git_url(scratch) if request.param == "git" else PACKAGE, env=env, cwd=scratch)
    (built,) = scratch.glob("*.whl")
    return built


def test_the_wheel_works_with_no_toolchain_and_no_checkout(wheel, tmp_path):
    venv.create(tmp_path / "venv", symlinks=True)
    python, command = tmp_path / "venv/bin/python", tmp_path / "venv/bin/gunheat"
    run(*PIP, "--python", python, "install", "--no-deps", "--no-index", wheel, env={"HOME": str(tmp_path)})
    # Native code is shared with the other tests, since compiling it is slow. The assets are not.
    cache = tmp_path / "cache"
    cache.mkdir()
    usual = os.environ.get("GUNHEAT_CACHE_DIR") or os.path.expanduser("~/.cache/gunheat")
    if os.path.isdir(f"{usual}/sandbox"):
        (cache / "sandbox").symlink_to(f"{usual}/sandbox")
    bare = {"env": {"PATH": str(tmp_path / "nothing"), "GUNHEAT_CACHE_DIR": str(cache)}, "cwd": tmp_path}

    lacking = """
from gunheat import Robot
try:
    import gunheat.env
except ImportError as error:
    print(error)"""
    assert 'install the extra "gunheat[env]"' in run(python, "-c", lacking, **bare)

    (site,) = tmp_path.glob("venv/lib/*/site-packages")
    (site / "extras.pth").write_text(sysconfig.get_path("purelib"))
    exporting = """
import numpy, gunheat.client, gunheat.env, gunheat.export
with gunheat.env.BattleEnv("sample/walls") as env:
    env.reset()
gunheat.export.Policy([(numpy.ones((5, 37)), numpy.ones(5))], env.interface).export("bot.zip")
print(gunheat.env.binary())"""
    assert run(python, "-c", exporting, **bare).strip() == str(command.resolve())
    result = json.loads(run(command, "fight", "bot.zip", "sample/walls", "--rounds=1", "--seed=1", "--json", **bare))
    assert result["bots"][0]["shots"] > 0 and not result["bots"][0]["faults"]
    with serving(command, tmp_path / "data", **bare) as address:
        script = re.search(r"/static/main-\w+\.js", urlopen(address).read().decode())[0]
        assert urlopen(address + script).headers.get_content_type() == "text/javascript"
        assert urlopen(address + "/engine.wasm").read().startswith(b"\0asm")
    assert not (cache / "assets").exists()
    assert run(command, "--version", **bare).split()[1] == wheel.name.split("-")[1]

    spin_bot = "/usr/share/games/robocode/robots/sample/SpinBot.class"
    if not os.path.exists(spin_bot):
        pytest.skip("Robocode is missing: sudo apt-get install robocode")
    run(command, "new", "--lang", "java", "scout", **bare)
    jar = tmp_path / "sample.SpinBot.jar"
    with zipfile.ZipFile(jar, "w") as archive:
        archive.write(spin_bot, "sample/SpinBot.class")
    result = json.loads(run(command, "fight", "scout", jar, "sample/walls-py", "--seed=1", "--json", **bare))
    assert all(bot["shots"] > 0 and not bot["faults"] for bot in result["bots"])


def test_the_wheel_is_typed_and_carries_its_notices(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    assert "gunheat/py.typed" in names
    assert {"LICENSE", "NOTICES.txt"} <= {name.rpartition("/")[2] for name in names}
    assert not wheel.name.endswith("-any.whl")


def test_another_platforms_wheel_is_made_from_its_unpacked_release(tmp_path):
    version = re.search(r'^version = "(.*)"', (PACKAGE / "pyproject.toml").read_text(), re.MULTILINE)[1]
    unpacked = tmp_path / f"gunheat_{version}_windows_arm64"
    unpacked.mkdir()
    for name in "gunheat.exe", "LICENSE", "NOTICES.txt":
        shutil.copy(REPOSITORY / "LICENSE", unpacked / name)
    command = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    run(*command, cwd=PACKAGE, env={**os.environ, "GUNHEAT_UNPACKED": str(unpacked)})
    archive = zipfile.ZipFile(tmp_path / f"gunheat-{version}-py3-none-win_arm64.whl")
    assert {f"gunheat-{version}.data/scripts/gunheat.exe", "gunheat/__init__.py"} <= set(archive.namelist())
