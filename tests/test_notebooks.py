"""Every notebook runs; those on real data in their short form."""

import json
import os
import re
import subprocess

import pytest

from tests.conftest import ROOT

NOTEBOOKS = sorted(path for path in (ROOT / "nbs").rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts)
ON_REAL_DATA = {"index", "atlas", "disease", "new_lncrna", "snfimcmda", "slnpm_paper", "pitfalls", "benchmark", "speed"}


def case(path):
    marks = [pytest.mark.real_data] * (path.stem in ON_REAL_DATA)
    return pytest.param(path, id=str(path.relative_to(ROOT / "nbs")), marks=marks)


@pytest.mark.parametrize("path", [case(path) for path in NOTEBOOKS])
def test_notebook_runs(path):
    done = subprocess.run(
        ["nbdev-test", str(path), "--n-workers", "0"],
        env=os.environ | {"MDA_NB_SHORT": "1"},
        capture_output=True,
        text=True,
        cwd=ROOT,
    )
    assert done.returncode == 0 and "Success" in done.stdout, done.stdout + done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("path", [case(path) for path in NOTEBOOKS if path.parent.name == "tutorials"])
def test_tutorial_runs_in_a_jupyter_kernel(path, tmp_path):
    import nbformat
    from nbclient import NotebookClient

    notebook = NotebookClient(nbformat.read(path, 4), resources={"metadata": {"path": tmp_path}}).execute()
    assert any(cell.get("outputs") for cell in notebook.cells)


def test_the_readmes_figures_are_those_of_the_studies():
    quoted = set(re.findall(r"\b0\.\d{4}\b", (ROOT / "README.md").read_text()))
    measured = set(re.findall(r"\b0\.\d{4}\b", (ROOT / "nbs/studies/benchmark.ipynb").read_text()))
    assert len(quoted) > 20 and quoted <= measured | {"0.9539"}, quoted - measured  # the one is published


def test_stored_outputs_are_clean():
    for path in NOTEBOOKS:
        for output in (output for cell in json.loads(path.read_text())["cells"] for output in cell.get("outputs", [])):
            text = "".join(output.get("text", output.get("data", {}).get("text/plain", [])))
            assert output["output_type"] != "error", path
            assert not re.search(r"Traceback|Warning|site-packages|/tmp/|/home/|/root/", text), (path, text[:300])
