"""The package in fresh environments outside the checkout, without the development tools."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conftest import ROOT

pytestmark = pytest.mark.slow


def run(*command, cwd):
    clean = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "VIRTUAL_ENV")}
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=clean, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return done.stdout


def newest_python():
    """The newest Python that this machine has; the running one if there is no other."""
    folders = [*os.get_exec_path(), *Path.home().glob(".pyenv/versions/*/bin")]
    found = [Path(folder, f"python3.{minor}") for minor in (13, 12) for folder in folders]
    works = (
        path for path in found if path.exists() and not subprocess.run([path, "-V"], capture_output=True).returncode
    )
    return next(works, sys.executable)


def check_installed(requirement, python, folder, *options):
    (empty := folder / "empty").mkdir()
    run("uv", "venv", "--python", python, folder / "venv", cwd=empty)
    run("uv", "pip", "install", "--python", folder / "venv", *options, *requirement, cwd=empty)
    cli, python = folder / "venv/bin/mda-nb", folder / "venv/bin/python"
    assert len(run(cli, "predict", "simulated-disease-020", "--data", "example-diseases", cwd=empty).splitlines()) == 21
    run(
        cli,
        "predict",
        "simulated-lnc-01",
        "--data",
        "example-lncrnas",
        "--model",
        "slnpm-sc",
        "--out",
        "r.html",
        cwd=empty,
    )
    run(cli, "data", "example-diseases", "--export", "out", cwd=empty)
    run(
        cli,
        "evaluate",
        "--links",
        "out/links.tsv",
        "--model",
        "snfimc",
        "--split",
        "time",
        "--out",
        "e.xlsx",
        cwd=empty,
    )
    example = re.search(r"``` ?python\n(.*?)```", (ROOT / "README.md").read_text(), flags=re.DOTALL)[1]
    assert "popularity" in run(python, "-c", example, cwd=empty)
    assert not re.search("nbdev|fastcore|pytest", run("uv", "pip", "list", "--python", python, cwd=empty))


@pytest.fixture
def source(tmp_path):
    """A repository of its own, with the working tree's tracked files."""
    for name in run("git", "ls-files", cwd=ROOT).splitlines():
        (tmp_path / "source" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / "source" / name)
    return tmp_path / "source"


@pytest.mark.real_data
def test_a_wheel_from_the_sdist_with_the_oldest_libraries(source, tmp_path):
    run(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", cwd=source)
    declared = re.search(r"requirements =\n(.*?)\n\n", (ROOT / "settings.ini").read_text(), flags=re.DOTALL)[1]
    oldest = declared.replace(">=", "==").split()
    check_installed([*tmp_path.glob("dist/*.whl"), *oldest], sys.executable, tmp_path)
    for query, data, model in (("lung cancer", "hmdd3.2", "snfimc"), ("MALAT1", "slnpm-l", "slnpm-sc")):
        printed = run(tmp_path / "venv/bin/mda-nb", "predict", query, "--data", data, "--model", model, cwd=tmp_path)
        assert printed.count("\thsa-") >= 20


def test_a_git_url_with_the_newest_python_and_libraries(source, tmp_path):
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    run("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-m", "Test", cwd=source)
    check_installed([f"git+{source.as_uri()}"], newest_python(), tmp_path)
