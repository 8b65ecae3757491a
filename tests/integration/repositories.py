"""Local git repositories to install from."""

import subprocess
from pathlib import Path


def commit_all(folder: Path) -> None:
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for arguments in (["init", "--quiet"], ["add", "."], ["commit", "--quiet", "--message", "Add everything"]):
        subprocess.run([*git, *arguments], cwd=folder, check=True)
