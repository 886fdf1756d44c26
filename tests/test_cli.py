"""The command line, as a user runs it."""

import io
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest
from openpyxl import load_workbook

import mda_nb as mda
from mda_nb.models.registry import MODELS
from tests.conftest import load, run_cli

DISEASES = ["--data", "example-diseases", "--model", "snfimc"]
HOSTILE = "gene,drug\nNA,=1+1\nNA,<b>x</b>\nB2,=1+1\nC3,<b>x</b>\nC3,D4\n"


def table_of(done):
    return pd.read_csv(io.StringIO(done.stdout), sep="\t", keep_default_na=False)


def test_concurrent_and_cached_runs_agree(tmp_path, monkeypatch):
    monkeypatch.setenv("MDA_NB_CACHE", str(tmp_path))
    command = ["predict", "simulated-disease-020", "--data", "example-diseases"]
    runs = [*ThreadPoolExecutor().map(lambda _: run_cli(*command), range(2)), run_cli(*command)]
    assert len({done.stdout for done in runs}) == 1 and "simulated" in runs[0].stderr
    table = table_of(runs[0])
    assert table["rank"].tolist() == list(range(1, 21)) and 0 < table.backtest[0] < 1
    assert not load("example-diseases").links.loc["simulated-disease-020", table.candidate].any()


def test_an_unknown_query_does_not_stop_the_others(write):
    names = write("queries.txt", "disease\nsimulated-disease-050\n\nno such thing\n")
    done = run_cli("predict", "simulated-mir-07", "--queries", names, *DISEASES)
    assert done.returncode == 1 and "no such thing" in done.stderr
    assert set(table_of(done)["query"]) == {"simulated-mir-07", "simulated-disease-050"}


def test_new_lncrnas_from_a_fasta(write):
    fasta = write("new.fa", ">mine\n" + "ACGGUCAUUGCA" * 30)
    table = table_of(
        run_cli("predict", "--fasta", fasta, "--data", "example-lncrnas", "--model", "slnpm-pc", "--specific")
    )
    assert set(table["query"]) == {"mine"} and table.flag.str.contains("no link").all()


def test_names_stay_text_and_inputs_stay_whole(write, tmp_path):
    links = write("links.csv", HOSTILE)
    for name in ("out.xlsx", "out.csv"):
        assert run_cli("predict", "--links", links, "--out", tmp_path / name).returncode == 0
    cells = [cell for row in load_workbook(tmp_path / "out.xlsx").active for cell in row]
    assert {"NA", "=1+1", "<b>x</b>"} <= {cell.value for cell in cells} and all(cell.data_type != "f" for cell in cells)
    assert ",'=1+1," in (tmp_path / "out.csv").read_text()
    (tmp_path / "alias.csv").symlink_to(links)
    done = run_cli("predict", "--links", links, "--out", tmp_path / "alias.csv")
    assert "one of the inputs" in done.stderr and links.read_text() == HOSTILE


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["predict", "x", "--data", "nope"], "no data set"),
        (["predict", "x", "--model", "nope"], "no model"),
        (["predict", "x"], "save it as"),
        (["predict", "--links", "missing.csv"], "missing.csv"),
        (["predict", *DISEASES, "--out", "x.pdf"], "must end in"),
        (["evaluate", "--data", "example-lncrnas", "--split", "time"], "no PMIDs"),
        (["tune", *DISEASES, "--grid", "nope=1,2"], "no parameter 'nope'"),
    ],
)
def test_a_mistake_gives_one_message(arguments, cause, tmp_path, monkeypatch):
    monkeypatch.setenv("MDA_NB_CACHE", str(tmp_path / "cache"))  # a data set in the cache needs no download
    done = run_cli(*arguments, cwd=tmp_path)
    assert done.returncode == 1 and cause in done.stderr and not done.stdout


def test_evaluate_tune_and_leak_with_a_users_own_class(write, tmp_path):
    code = "import mda_nb\nclass Mine(mda_nb.SLNPM):\n    pass\n"
    own = ["--data", "example-lncrnas", "--model", f"{write('mine.py', code)}:Mine"]
    run_cli("evaluate", *own, "--folds", 2, "--export-splits", tmp_path / "splits")
    replayed = run_cli("evaluate", *own, "--split", tmp_path / "splits", "--jobs", 2)
    assert replayed.stdout == run_cli("evaluate", *own, "--folds", 2).stdout and len(table_of(replayed)) == 4
    assert len(table_of(run_cli("tune", *own, "--grid", "beta=0:1:0.25", "--grid", "alpha=0.2,0.4"))) == 10
    assert "No leak" in run_cli("leak", *own).stdout


def test_data_lists_every_set_and_help_names_every_model():
    assert table_of(run_cli("data")).shape == (len(mda.datasets()), 5)
    text = "".join(run_cli("predict", "--help").stdout.split())
    assert all(name in text for name in MODELS)


def test_version():
    assert run_cli("--version").stdout == f"mda-nb {mda.__version__}\n"
