"""Tests against other people's programs: an LSP client, a schema validator, Chromium, pip, cargo and pre-commit."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from repositories import commit_all


@pytest.fixture(scope="session")
def repository(pytestconfig: pytest.Config) -> Path:
    return pytestconfig.rootpath


@pytest.fixture(scope="session")
def git_url(repository: Path, tmp_path_factory: pytest.TempPathFactory) -> str:
    """Of a repository that holds the working tree as it is now."""
    copy = tmp_path_factory.mktemp("origin") / "statproof"
    shutil.copytree(repository, copy, ignore=shutil.ignore_patterns(".git", "target", ".*_cache"))
    commit_all(copy)
    return copy.as_uri()


@pytest.fixture(scope="session")
def wheel(repository: Path, git_url: str, tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The release wheel, as `pip install git+URL` builds it."""
    folder = tmp_path_factory.mktemp("wheels")
    environment = {"CARGO_TARGET_DIR": str(repository / "target")} | os.environ
    command = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", str(folder), f"git+{git_url}"]
    subprocess.run(command, env=environment, check=True)
    (built,) = folder.glob("statproof-*.whl")
    return built


@pytest.fixture(scope="session")
def statproof(request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory) -> str:
    """The command from the wheel, unless STATPROOF in the environment names another."""
    if given := os.environ.get("STATPROOF"):
        return str(Path(given).resolve())
    folder = tmp_path_factory.mktemp("installed")
    wheel = request.getfixturevalue("wheel")
    subprocess.run([sys.executable, "-m", "pip", "install", "--target", folder, wheel], check=True)
    return str(folder / "bin/statproof")


@pytest.fixture
def project(repository: Path, tmp_path: Path) -> Path:
    """A copy of the samples, outside the checkout."""
    return Path(shutil.copytree(repository / "tests/samples", tmp_path / "project"))
