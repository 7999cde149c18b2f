import os
import subprocess
from pathlib import Path

import pytest
from support import PACKAGE, REPOSITORY, serving

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(scope="session", autouse=True)
def binary(tmp_path_factory):
    """Builds gunheat once, unless GUNHEAT_BINARY names one."""
    path = os.environ.get("GUNHEAT_BINARY")
    if not path:
        path = str(tmp_path_factory.mktemp("bin") / "gunheat")
        subprocess.run(["go", "build", "-ldflags=-s -w", "-o", path, "."], cwd=REPOSITORY, check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GUNHEAT_BINARY", path)
        patch.setenv("PYTHONPATH", str(PACKAGE))
        patch.delenv("GUNHEAT_URL", raising=False)
        patch.delenv("GUNHEAT_TOKEN", raising=False)
        yield Path(path)


@pytest.fixture(scope="session")
def server(binary, tmp_path_factory):
    """The address of a real `gunheat serve`."""
    with serving(binary, tmp_path_factory.mktemp("arena")) as address:
        yield address


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter.stats.get("skipped"):
        reporter.write_line("CI allows no skipped test.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
