"""Tests against other people's programs: an LSP client, a schema validator, Chromium, pip and pre-commit."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def repository(pytestconfig: pytest.Config) -> Path:
    return pytestconfig.rootpath


@pytest.fixture(scope="session")
def statproof(repository: Path) -> str:
    """The command, freshly built."""
    command = ["cargo", "build", "--package", "statproof", "--message-format", "json-render-diagnostics"]
    built = subprocess.run(command, cwd=repository, check=True, stdout=subprocess.PIPE, text=True)
    executables = [json.loads(line).get("executable") for line in built.stdout.splitlines()]
    return str(next(filter(None, executables)))


@pytest.fixture
def project(repository: Path, tmp_path: Path) -> Path:
    """A copy of the samples, outside the checkout."""
    return Path(shutil.copytree(repository / "tests/samples", tmp_path / "project"))
