"""Puts the self-contained gunheat binary into the wheel.

It is built from the repository around this folder, unless GUNHEAT_UNPACKED names a folder that `make dist` left.
"""

import os
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# A binary without cgo needs no C library, so one wheel serves glibc and musl. Go needs macOS 12.
PLATFORM_TAGS = {
    "linux_amd64": "manylinux_2_17_x86_64.musllinux_1_1_x86_64",
    "linux_arm64": "manylinux_2_17_aarch64.musllinux_1_1_aarch64",
    "darwin_amd64": "macosx_12_0_x86_64",
    "darwin_arm64": "macosx_12_0_arm64",
    "windows_amd64": "win_amd64",
    "windows_arm64": "win_arm64",
}


class BinaryHook(BuildHookInterface):  # type: ignore[type-arg]
    scratch: str | None = None

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        if unpacked := os.environ.get("GUNHEAT_UNPACKED"):
            folder = Path(unpacked).resolve()
            release, _, platform = folder.name.removeprefix("gunheat_").partition("_")
            if release != self.metadata.version or platform not in PLATFORM_TAGS:
                raise ValueError(f"GUNHEAT_UNPACKED must name gunheat_{self.metadata.version}_OS_ARCH, not {unpacked}")
            tag = PLATFORM_TAGS[platform]
        else:
            # It is for this machine, and the caller's CGO_ENABLED may tie it to this C library.
            folder, tag = self.build_binary(), sysconfig.get_platform().replace("-", "_").replace(".", "_")
        binary = folder / ("gunheat.exe" if "_windows_" in folder.name else "gunheat")
        build_data.update(tag=f"py3-none-{tag}", pure_python=False)
        build_data["shared_scripts"][str(binary)] = binary.name
        for name in "LICENSE", "NOTICES.txt":
            build_data["extra_metadata"][str(folder / name)] = name

    def build_binary(self) -> Path:
        repository = Path(self.root).parents[1]
        if not (repository / "go.mod").is_file():
            raise RuntimeError("building gunheat needs its whole repository: install from a git URL, or from a wheel")
        if missing := [tool for tool in ("go", "npm") if not shutil.which(tool)]:
            raise RuntimeError(f"building gunheat needs {' and '.join(missing)} on the PATH; its wheel needs neither")
        self.scratch = tempfile.mkdtemp(prefix="gunheat-wheel-")
        platform = "/".join(subprocess.check_output(["go", "env", "GOHOSTOS", "GOHOSTARCH"], text=True).split())
        command = ["go", "run", "./release/pack", "-binaries", "-out", self.scratch, platform]
        subprocess.run(command, cwd=repository, env={"CGO_ENABLED": "0", **os.environ}, check=True)
        (folder,) = Path(self.scratch).iterdir()
        return folder

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if self.scratch:
            shutil.rmtree(self.scratch)
