"""The wheel and the pre-commit hook, used outside the checkout."""

import os
import subprocess
import sys
import venv
from pathlib import Path

import pytest


@pytest.fixture
def quick_builds(repository: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    """An optimised build takes minutes, and is packed the same way."""
    monkeypatch.setenv("MATURIN_PEP517_ARGS", "--profile dev")
    monkeypatch.setenv("CARGO_TARGET_DIR", os.environ.get("CARGO_TARGET_DIR", str(repository / "target")))


@pytest.mark.usefixtures("quick_builds")
def test_the_wheel_installs_the_command_and_its_extra_brings_z3(repository: Path, project: Path) -> None:
    wheels, environment = project.with_name("wheels"), project.with_name("environment")
    subprocess.run([sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", wheels, repository], check=True)
    (wheel,) = wheels.glob("statproof-*.whl")
    venv.create(environment, with_pip=True)
    subprocess.run([environment / "bin/pip", "install", f"{wheel}[z3]"], check=True)

    # No PATH: the environment is not activated, and the system's solvers are out of reach.
    command = [str(environment / "bin/statproof"), "check", "--solver", "z3", "doses.py"]
    done = subprocess.run(command, cwd=project, env={"PATH": ""}, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    assert "verified any_dose" in done.stdout


@pytest.mark.usefixtures("quick_builds")
def test_the_hook_stops_a_refuted_file(repository: Path, project: Path) -> None:
    subprocess.run(["git", "init", "--quiet"], cwd=project, check=True)
    subprocess.run(["git", "add", "doses.py", "pooled.py"], cwd=project, check=True)
    command = [sys.executable, "-m", "pre_commit", "try-repo", str(repository), "statproof"]
    done = subprocess.run(command, cwd=project, capture_output=True, text=True, check=False)
    assert done.returncode == 1, done.stdout + done.stderr
    assert "error[missing-assumption]" in done.stdout
    assert "2 files" in done.stdout
