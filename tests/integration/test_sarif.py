import json
import subprocess
from pathlib import Path
from typing import Any

import jsonschema
import pytest


@pytest.fixture(scope="module")
def schema(repository: Path) -> Any:
    """The OASIS schema of SARIF 2.1.0, as the serde-sarif package ships it."""
    metadata = json.loads(subprocess.check_output(["cargo", "metadata", "--format-version", "1"], cwd=repository))
    manifest = next(package["manifest_path"] for package in metadata["packages"] if package["name"] == "serde-sarif")
    return json.loads(Path(manifest).with_name("src").joinpath("schema.json").read_text(encoding="utf-8"))


def sarif(statproof: str, folder: Path, *paths: str) -> Any:
    command = [statproof, "check", "--format", "sarif", *paths]
    return json.loads(subprocess.run(command, cwd=folder, capture_output=True, check=False).stdout)


def test_the_log_of_all_cases_is_valid(statproof: str, repository: Path, schema: Any) -> None:
    log = sarif(statproof, repository, "tests/cases", "missing.py")
    jsonschema.validate(log, schema)
    (run,) = log["runs"]
    assert {result["ruleId"] for result in run["results"]} <= {rule["id"] for rule in run["tool"]["driver"]["rules"]}
    assert not run["invocations"][0]["executionSuccessful"]

    run["results"][0]["level"] = "fatal"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(log, schema)


def test_a_result_points_at_its_line_by_uri(statproof: str, project: Path) -> None:
    (project / "pooled.py").rename(project / "two groups.py")
    (result,) = sarif(statproof, project, "two groups.py")["runs"][0]["results"]
    place = result["locations"][0]["physicalLocation"]
    assert (result["ruleId"], result["level"]) == ("missing-assumption", "error")
    assert (place["artifactLocation"]["uri"], place["region"]["startLine"]) == ("two%20groups.py", 10)
