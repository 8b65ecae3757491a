"""The wheel, `cargo install` and the pre-commit hook, used outside the checkout."""

import shutil
import subprocess
import sys
import venv
from pathlib import Path

from repositories import commit_all

# Only a solver proves this.
SORT = "examples/sorting/mended.ml"


def check(command: Path, file: Path) -> str:
    """With no PATH and no home: the system's solvers and their cached answers are out of reach."""
    environment = {"PATH": "", "XDG_CACHE_HOME": str(file.parent / "cache")}
    line = [str(command), "check", file.name]
    return subprocess.run(line, cwd=file.parent, env=environment, capture_output=True, text=True, check=False).stdout


def test_the_wheel_installs_the_command_and_its_extra_brings_z3(repository: Path, wheel: Path, project: Path) -> None:
    environment = project.with_name("environment")
    venv.create(environment, with_pip=True)
    command, sort = environment / "bin/statproof", Path(shutil.copy(repository / SORT, project))

    subprocess.run([environment / "bin/pip", "install", wheel], check=True)
    assert "verified any_dose" in check(command, project / "doses.py")
    assert "`z3` is not installed" in check(command, sort)

    subprocess.run([environment / "bin/pip", "install", f"{wheel}[z3]"], check=True)
    proved = check(command, sort)
    assert "verified sort" in proved
    assert "unknown" not in proved


def test_cargo_installs_from_a_git_url(git_url: str, project: Path) -> None:
    root = project.with_name("cargo")
    # The wheel has shown that an optimised build works, and a second would take minutes more.
    options = ["--debug", "--root", str(root)]
    subprocess.run(["cargo", "install", "--locked", "--git", git_url, "statproof", *options], cwd=project, check=True)
    assert "verified any_dose" in check(root / "bin/statproof", project / "doses.py")


def test_the_hook_stops_a_refuted_file(repository: Path, wheel: Path, project: Path) -> None:
    # The hook's own definition, in a package that takes the wheel instead of building it again.
    hooks = project.with_name("hooks")
    hooks.mkdir()
    shutil.copy(repository / ".pre-commit-hooks.yaml", hooks)
    package = f'[project]\nname = "hooks"\nversion = "0"\ndependencies = ["statproof @ {wheel.as_uri()}"]\n'
    (hooks / "pyproject.toml").write_text(package)
    for folder in (hooks, project):
        commit_all(folder)

    def hook(file: str) -> subprocess.CompletedProcess[str]:
        command = [sys.executable, "-m", "pre_commit", "try-repo", str(hooks), "statproof", "--files", file]
        return subprocess.run(command, cwd=project, capture_output=True, text=True, check=False)

    stopped = hook("pooled.py")
    assert stopped.returncode == 1, stopped.stdout + stopped.stderr
    assert "error[missing-assumption]" in stopped.stdout
    assert hook("doses.py").returncode == 0
