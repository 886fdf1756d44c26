"""What must hold on the real data. The studies have the full figures."""

import numpy as np
import pytest
from scipy.io import loadmat

import mda_nb as mda
from mda_nb.similarity.kmer import kmer_vectors
from mda_nb.similarity.views import view
from tests.conftest import REAL_DATA, load

pytestmark = pytest.mark.real_data


def means(model, name, splitter):
    return mda.evaluate({"model": model}, load(name), splitter).groupby("model").mean()


@pytest.mark.parametrize("name", mda.datasets().index)
def test_the_catalog_states_the_true_size(name):
    links = load(name).links
    assert mda.datasets()["size"][name] == f"{len(links):,} × {links.shape[1]:,}, {links.to_numpy().sum():,} links"


@pytest.mark.parametrize("size", "sl")
def test_our_5mers_equal_the_authors(size):
    stored, data = loadmat(REAL_DATA / f"slnpm_{size}.mat"), load(f"slnpm-{size}")
    assert (kmer_vectors(data.rows.table.sequence.to_dict()) == stored["L_Kmer_5"]).all()
    assert np.allclose(kmer_vectors(data.cols.table.sequence.to_dict(), frequencies=True), stored["M_Kmer_5"])


def test_our_semantic_similarity_follows_the_published_one():
    rows = load("hmdd2-paper").rows
    published, covered = rows.info["semantic1"].frame.to_numpy(), rows.table.heading.to_numpy() != ""
    both = np.triu(np.isfinite(published) & np.outer(covered, covered), 1)
    assert np.corrcoef(view(rows, "semantic")[both], published[both])[0, 1] >= 0.85


def test_synonyms_and_loci_are_merged_and_kept_as_evidence():
    evidence = load("hmdd2").evidence
    assert set(evidence.row_name[evidence.row == "Colonic Neoplasms"]) == {"Colon Neoplasms", "Colonic Neoplasms"}
    assert {"hsa-let-7a-1", "hsa-let-7a-2"} <= set(evidence.col_name[evidence.col == "hsa-let-7a"])


@pytest.mark.parametrize(
    ("model", "name", "splitter", "floors"),
    [
        (mda.SLNPM(), "slnpm-s", mda.KFold(5, 4), {"auc": 0.9015, "ap": 0.58}),
        (mda.SLNPM(combine="profile"), "slnpm-s", mda.KFold(5, 4), {"auc": 0.8906, "ap": 0.575}),
        (mda.SNFIMC(), "hmdd2-paper", mda.KFold(), {"auc": 0.915, "ap": 0.24}),
        (mda.IMCMDA(similarities="published"), "hmdd2-paper", mda.KFold(), {"auc": 0.833 - 0.015}),
        (mda.ResourceAllocation(), "slnpm-s", mda.KFold(), {"auc": 0.8637 - 0.015}),
        (mda.Ensemble(), "hmdd2-paper", mda.KFold(), {"auc": 0.945, "ap": 0.295}),
        (mda.Ensemble(), "hmdd2", mda.KFold(), {"ap": 0.30}),
        (mda.Ensemble(), "timely-mda", None, {"fixed_auc": 0.832, "ap": 0.155}),
        (mda.Ensemble(), "slnpm-s", mda.KFold(), {"auc": 0.987, "ap": 0.65}),
        (mda.Ensemble(), "slnpm-s", mda.NewRows(grouped=False), {"row_auc": 0.94}),
        (mda.Ensemble(), "slnpm-s", mda.NewColumns(grouped=False), {"col_auc": 0.97}),
    ],
)
def test_accuracy_floors(model, name, splitter, floors):
    measured = means(model, name, splitter).loc["model"]
    assert all(measured[metric] >= floor for metric, floor in floors.items()), measured


def test_the_ensemble_foresees_later_links_better_than_popularity():
    measured = means(mda.Ensemble(), "hmdd3.2", mda.TimeSplit([25_000_000, 27_000_000]))
    gain = measured.loc["model"] / measured.loc["popularity"]
    assert gain.ap >= 1.3 and gain.row_auc >= 1 and gain.row_precision_at_20 >= 1.05


def test_misim_is_caught_and_unused_by_default():
    data = load("hmdd2-paper")
    assert mda.check_leak(data.cols.info["misim"].frame, data).leaks
    assert mda.check_leak(mda.SNFIMC(similarities="published"), data).leaks
    assert not mda.check_leak(mda.SNFIMC(), data).leaks
