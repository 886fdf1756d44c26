"""A PMID, a year and a period each give links an order in time."""

import numpy as np
import pandas as pd
import pytest
from openpyxl import load_workbook

import mda_nb as mda
from mda_nb.data.dates import first_pmid
from mda_nb.models.lessons import future_lessons
from tests.conftest import load, run_cli

PAIRS = (
    load("example-diseases").pairs().replace("simulated-[a-z]+-", "n", regex=True).assign(row=lambda own: "d" + own.row)
)
YEARS = np.random.default_rng(0).integers(2010, 2022, len(PAIRS))
DATES = {
    "pmid": {"PMID": first_pmid(YEARS).astype(int) + np.arange(len(PAIRS))},
    "year": {"Year": YEARS},
    "period": {"Period": [f"{year // 2 * 2}-{year // 2 * 2 + 1}" for year in YEARS]},
}


@pytest.fixture(params=DATES)
def dated(request, tmp_path):
    PAIRS.assign(**DATES[request.param]).to_csv(tmp_path / "links.csv", index=False)
    return mda.read(tmp_path / "links.csv")


def pairs_of(table):
    return set(zip(table.row, table.col, strict=True))


def test_before_a_year(dated):
    assert pairs_of(dated.before(year=2018).pairs()) == pairs_of(PAIRS[YEARS < 2018]) and dated.last_year == 2021


def test_a_time_split_trains_on_the_past_and_tests_on_the_rest(dated, tmp_path):
    mda.export_splits(mda.TimeSplit(years=2018), dated, tmp_path / "splits")
    for splitter in (mda.TimeSplit(years=2018), mda.read_splits(tmp_path / "splits")):
        (split,) = splitter.split(dated)
        assert len(split.hidden) == (YEARS >= 2018).sum() and split.train(dated).last_year == 2017
        assert split.n_train(dated) == (YEARS < 2018).sum()
    assert 0.15 < len(mda.TimeSplit().split(dated)[0].hidden) / len(PAIRS) < 0.35


def test_the_ensemble_has_lessons_in_time(dated):
    lessons = list(future_lessons(dated, np.random.default_rng(0)))
    assert len(lessons) > 2 and not any((own.seen.links.to_numpy() & own.hidden).any() for own in lessons)


def test_an_export_keeps_the_dates(dated, tmp_path):
    mda.export(dated, tmp_path / "out")
    again = mda.read(tmp_path / "out/links.tsv")
    assert all(map(np.array_equal, again.first_reports(), dated.first_reports()))


def test_a_period_that_straddles_the_cut_is_on_neither_side():
    lines = pd.DataFrame({"row": "d", "col": list("abc"), "period": ["2010-2015", "2016-2020", "2019-2022"]})
    (split,) = mda.TimeSplit(years=2018).split(data := mda.read(lines))
    assert split.hidden.tolist() == [2] and split.train(data).pairs().col.tolist() == ["a"]


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx", "html"])
def test_what_is_known_and_when_the_record_ends_is_in_every_format(write, tmp_path, suffix):
    lines = "drug,target,year,category\nD1,=T1,2015,tissue_expression_up\nD1,T2,2019,\nD2,T2,2020,\n"
    done = run_cli("known", "d1", "--links", write("mine.csv", lines), "--out", out := tmp_path / f"known.{suffix}")
    text = str([list(own.values) for own in load_workbook(out)]) if suffix == "xlsx" else out.read_text()
    assert done.returncode == 0 and "D1: 2 known" in done.stderr
    assert all(part in text for part in ("=T1", "2015", "tissue expression", "up", "2020"))
