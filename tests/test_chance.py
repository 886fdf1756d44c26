"""The chance of a candidate, and what the back-test behind it holds back."""

import numpy as np
import pandas as pd
import pytest

import mda_nb as mda
from mda_nb.report.chance import Curve
from mda_nb.report.holding_back import held_back
from mda_nb.report.output import as_listing
from mda_nb.report.reliability import by_band, outcomes
from tests.conftest import load
from tests.test_models import both_examples, fitted


@both_examples
@pytest.mark.parametrize("name", ["ensemble", "snfimc", "popularity"])
def test_chances_are_probabilities_in_the_order_of_the_scores(name, example):
    data = load(example)
    found = mda.candidates(fitted(name, example), [*data.rows.names[:15], *data.cols.names[:5]], top=30).dropna(
        subset="backtest"
    )
    assert len(found) > 300 and found.chance.between(0, 1, inclusive="neither").all()
    assert found.groupby("query").chance.is_monotonic_decreasing.all()


def test_a_pairs_chance_does_not_depend_on_how_it_was_asked_for():
    model, query = fitted("snfimc", "example-diseases"), "simulated-disease-020"
    usual = mda.candidates(model, query, top=90).set_index("candidate").chance
    other = mda.candidates(model, [query, "simulated-disease-090"], top=5, specific=True).head(5)
    assert other.chance.tolist() == usual[other.candidate].tolist()


@pytest.mark.parametrize("seed", range(3))
def test_chances_add_up_to_the_hits_of_a_period_that_they_never_saw(seed):
    data = mda.simulate(400, 200, seed, kind="disease")
    table = outcomes(mda.RecentPapers().fit(mda.TimeSplit().split(data)[0].train(data)), data)
    assert by_band(table).query("observed >= 30").ratio.between(0.5, 2).all() and table.reported.sum() > 100


@pytest.mark.parametrize("reported", [False, True])
def test_a_back_test_with_one_outcome_promises_no_certainty(reported):
    chances = Curve.fitted(np.linspace(-8, 0, 50), np.full(50, reported), np.ones(50)).chances(np.array([-99, 0, 99]))
    assert (abs(chances - reported) < 0.1).all() and (abs(chances - reported) > 1e-4).all()


def test_a_disease_that_the_data_lacks_is_compared_with_all_that_had_no_link():
    """A third of the vocabulary is in the data. The diseases that never got a link must count as misses."""
    whole = mda.simulate(900, 100, kind="disease", n_links=1500)
    data = whole.with_links(whole.links[::3].loc[lambda links: links.any(axis=1)])
    absent, (split, *_) = whole.rows.names[1], held_back(data)
    n_unlinked = len(whole.links) - split.train(data).links.any(axis=1).sum()
    (lacking,) = mda.Ranking.of(mda.Popularity().fit(data), absent).answers
    (on_axes,) = mda.Ranking.of(mda.Popularity().fit(data.with_rows(headings=[absent])), absent).answers
    assert lacking.expected.n_queries == n_unlinked > 5 * on_axes.expected.n_queries
    total = [own.expected.share * own.expected.n_queries for own in (lacking, on_axes)]
    assert total[0] == pytest.approx(total[1]) and total[0] > 0
    assert np.mean([own.chance for own in lacking.candidates]) == pytest.approx(lacking.expected.share, rel=0.5)


def test_your_own_model_is_back_tested_on_the_axes_that_it_knows():
    class Lookup(mda.Model):
        def score_pairs(self, data):
            return table.loc[data.rows.names].to_numpy()

    whole = load("example-diseases")
    data = whole.with_links(whole.links[:80])
    table = mda.SNFIMC().fit(data).predict()
    assert mda.candidates(Lookup().fit(data), "simulated-disease-020").chance.notna().all()


@pytest.mark.parametrize(("first_year", "years"), [(2005, 3), (2015, 2), (2017, 1)])
def test_the_horizon_is_three_years_unless_that_is_most_of_the_record(first_year, years):
    pairs = load("example-diseases").pairs().add_prefix("my ").map(lambda name: name.removeprefix("simulated-"))
    data = mda.read(pairs.assign(year=np.resize(np.arange(first_year, 2020), len(pairs))), annotate=False)
    notes = mda.candidates(mda.Popularity().fit(data), data.rows.names[0]).notes
    assert held_back(data).horizon.years == years and f"within about {years} year" in " ".join(notes)


def test_links_whose_period_straddles_the_cut_count_in_part():
    pairs = load("example-diseases").pairs().map(lambda name: name.removeprefix("simulated-"))
    periods = pd.DataFrame([[2010, 2010]] * 3 + [[2020, 2020], [2015, 2020]], columns=["since", "year"])
    data = mda.read(pairs.join(pd.concat([periods] * (len(pairs) // 5), ignore_index=True)), annotate=False)
    assert held_back(data).tests[0].sum() / len(pairs) == pytest.approx(0.2 + 0.2 / 2, abs=0.03)


def test_people_read_the_chance_and_tables_keep_the_score(tmp_path):
    model = fitted("snfimc", "example-diseases")
    found, bare = (mda.candidates(model, "simulated-disease-020", 3, backtest=own) for own in (True, False))
    mda.save(found, tmp_path / "page.html")
    for text in (as_listing(found.ranking), found._repr_html_(), (tmp_path / "page.html").read_text()):
        assert f"{found.chance[0]:.0%}" in text and f"{found.score[0]:.3g}" not in text
    assert found.score.equals(bare.score) and bare.chance.isna().all() and "score" in as_listing(bare.ranking)


@pytest.mark.real_data
def test_a_real_disease_with_no_link_is_promised_little():
    found = mda.candidates(mda.fit_cached(mda.Ensemble(), load("hmdd4")), ["yaws", "sepsis"])
    chances = found.groupby("query").chance.mean()
    assert 0 < chances["Yaws"] < 0.02 and chances["Sepsis"] > 0.1
