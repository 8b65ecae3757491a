"""Extreme input, for every command in every language."""

import subprocess
import sys
from pathlib import Path

SHAPES = "^(brackets|sum|loop|branches|circular define|unclosed comment|cut off|deep JSON|circular import),"


def test_extreme_input_ends_in_a_verdict_or_a_refusal(repository: Path, statproof: str) -> None:
    # The cap catches what does not end. Whether it ends in 5 s is for the benchmark to say, on a known machine.
    command = [
        sys.executable,
        str(repository / "bench/limits.py"),
        statproof,
        "--only",
        SHAPES,
        "--seconds=30",
        "--cpu",
    ]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
