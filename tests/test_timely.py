"""A benchmark with its own periods and fixed negatives."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import mda_nb as mda
from tests.conftest import load, run_cli


@pytest.fixture
def benchmark():
    rng, bare = np.random.default_rng(0), mda.read(load("example-diseases").pairs())
    links, others = bare.pairs(), bare.with_links(~bare.links).pairs().sample(900, random_state=0)
    links, others = (own.assign(year=rng.choice([2018, 2019, 2020], len(own))) for own in (links, others))
    return replace(mda.read(links), negatives=others)


def test_the_default_split_is_the_last_period_against_its_own_negatives(benchmark):
    (line,) = mda.evaluate(mda.Popularity(), benchmark, progress=False).itertuples()
    scores = mda.Popularity().fit(benchmark.before(year=2020)).predict().stack()
    sides = [own[own.year == 2020] for own in (benchmark.evidence, benchmark.negatives)]
    values = scores[pd.MultiIndex.from_frame(pd.concat(sides)[["row", "col"]])]
    assert line.fixed_auc == pytest.approx(roc_auc_score(np.repeat([1, 0], list(map(len, sides))), values))
    assert line.n_test == len(sides[0])


def test_no_model_sees_the_test_negatives(benchmark, tmp_path):
    assert mda.TimeSplit().split(benchmark)[0].train(benchmark).negatives.year.max() == 2019
    assert mda.KFold().split(benchmark)[0].train(benchmark).negatives is None
    mda.export_splits(mda.TimeSplit(), benchmark, tmp_path / "splits")
    assert pd.read_table(tmp_path / "splits/negatives_0_0.tsv").year.max() == 2019
    replayed = mda.evaluate(mda.Popularity(), benchmark, mda.read_splits(tmp_path / "splits"), progress=False)
    assert replayed.equals(mda.evaluate(mda.Popularity(), benchmark, progress=False))


def test_fixed_metrics_need_fixed_negatives(benchmark):
    with pytest.raises(mda.InputError, match="need fixed negatives"):
        mda.evaluate(mda.Popularity(), benchmark, mda.KFold(), metrics="fixed_auc", progress=False)


@pytest.mark.real_data
def test_timely_mda_is_unchanged():
    data = load("timely-mda")
    assert data.evidence.groupby("year").size().to_dict() == {2018: 41_090, 2020: 10_224, 2023: 18_288}
    assert data.negatives.groupby("year").size().to_dict() == {2018: 40_948, 2020: 9_407, 2023: 18_280}
    assert (data.rows.resolver.entity("D006333"), data.cols.resolver.entity("MI0000061")) == (
        "Heart Failure",
        "hsa-let-7a-2",
    )
    header, line = run_cli("evaluate", "--data", "timely-mda", "--model", "popularity").stdout.splitlines()
    figures = dict(zip(header.split("\t"), line.split("\t"), strict=True))
    assert float(figures["fixed_auc"]) == pytest.approx(0.828, abs=5e-4) and figures["n_test"] == "18288"
