"""The wheel and the pre-commit hook, used outside the checkout."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest


@pytest.fixture(scope="module")
def wheel(repository: Path, tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("wheels")
    # An optimised build takes minutes, and is packed the same way.
    environment = os.environ | {"MATURIN_PEP517_ARGS": "--profile dev"}
    command = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", str(folder), str(repository)]
    subprocess.run(command, env=environment, check=True)
    (built,) = folder.glob("statproof-*.whl")
    return built


def git(folder: Path, *arguments: str) -> None:
    subprocess.run(
        ["git", "-c", "user.name=test", "-c", "user.email=test@example.org", *arguments], cwd=folder, check=True
    )


def test_the_wheel_installs_the_command_and_its_extra_brings_z3(wheel: Path, project: Path) -> None:
    environment = project.with_name("environment")
    venv.create(environment, with_pip=True)

    def check(requirement: str, file: str) -> str:
        subprocess.run([environment / "bin/pip", "install", requirement], check=True)
        # No PATH: the environment is not activated, and the system's solvers are out of reach.
        command = [str(environment / "bin/statproof"), "check", file]
        return subprocess.run(
            command, cwd=project, env={"PATH": ""}, capture_output=True, text=True, check=False
        ).stdout

    assert "verified any_dose" in check(str(wheel), "doses.py")
    assert not (environment / "bin/z3").exists()
    assert "verified any_dose" in check(f"{wheel}[z3]", "doses.py")
    assert (environment / "bin/z3").exists()


def test_the_hook_stops_a_refuted_file(repository: Path, wheel: Path, project: Path) -> None:
    # The hook's own definition, in a package that takes the wheel instead of building it again.
    hooks = project.with_name("hooks")
    hooks.mkdir()
    shutil.copy(repository / ".pre-commit-hooks.yaml", hooks)
    package = f'[project]\nname = "hooks"\nversion = "0"\ndependencies = ["statproof @ {wheel.as_uri()}"]\n'
    (hooks / "pyproject.toml").write_text(package)
    for folder in (hooks, project):
        git(folder, "init", "--quiet")
        git(folder, "add", ".")
    git(hooks, "commit", "--quiet", "--message", "Add the hook")

    def hook(file: str) -> subprocess.CompletedProcess[str]:
        command = [sys.executable, "-m", "pre_commit", "try-repo", str(hooks), "statproof", "--files", file]
        return subprocess.run(command, cwd=project, capture_output=True, text=True, check=False)

    stopped = hook("pooled.py")
    assert stopped.returncode == 1, stopped.stdout + stopped.stderr
    assert "error[missing-assumption]" in stopped.stdout
    assert hook("doses.py").returncode == 0
