"""The default model: its evidence, its reasons, and new rows without a new fit."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import mda_nb as mda
from mda_nb.models import features
from mda_nb.models.evidence.base import Evidence, Reason
from mda_nb.models.features import evidence_in, features_at
from mda_nb.models.lessons import future_lessons
from mda_nb.similarity import arrays
from tests.conftest import load
from tests.test_models import both_examples, fitted


def test_the_task_follows_the_pmids():
    assert mda.Ensemble().task_for(load("example-diseases")) == "future"
    assert mda.Ensemble().task_for(load("example-lncrnas")) == "missing"
    assert mda.Ensemble(task="missing").task_for(load("example-diseases")) == "missing"


@pytest.mark.parametrize(
    ("splitter", "task"),
    [
        (mda.KFold(), "missing"),
        (mda.LeaveOneOut(1), "missing"),
        (mda.NewRows(), "missing"),
        (mda.TimeSplit(), "future"),
    ],
)
def test_a_split_says_which_task_it_poses(splitter, task, tmp_path):
    data = load("example-diseases")
    mda.export_splits(splitter, data, tmp_path / "splits")
    for own in (splitter, mda.read_splits(tmp_path / "splits")):
        train = own.split(data)[0].train(data)
        assert mda.Ensemble().task_for(train) == task
    assert [mda.Ensemble(task=told).task_for(train) for told in ("future", "missing")] == ["future", "missing"]


def test_a_closing_period_gets_a_lesson_of_its_own():
    pairs = load("example-diseases").pairs()
    data = mda.read(pairs.assign(year=np.where(np.arange(len(pairs)) % 3, 2018, 2019)))
    first, last = (own for own in future_lessons(data, np.random.default_rng(0)) if not own.cold)
    assert [own.seen.evidence.year.max() for own in (first, last)] == [2018, 2019] and last.weight > first.weight
    assert not (last.hidden & (last.seen.links.to_numpy() | data.before(year=2019).links.to_numpy())).any()


def test_the_recent_papers_rule_is_a_member_for_the_future_only():
    future, missing = (fitted("ensemble", name).ranker_.members for name in ("example-diseases", "example-lncrnas"))
    assert (future[-1].name, future[-1].weight, len(future[-1].learner.features)) == ("recent papers", 0.3, 2)
    assert missing[-1].name == "line" and sum(member.weight for member in missing) == pytest.approx(1)


@pytest.mark.parametrize(
    ("without", "gone"),
    [
        (["profile"], {"row profile", "col profile"}),
        (["col seed", "semantic"], {"col seed"}),
        (["site"], {"row site", "row site context", "row site rate", "col site rate"}),
        (["site rate"], {"row site rate", "col site rate"}),
    ],
)
def test_without_leaves_out_exactly_what_it_names(without, gone):
    whole, rest = ({own.name for own in evidence_in(load("example-lncrnas"), names)} for names in ([], without))
    assert whole - rest == gone


@both_examples
def test_features_do_not_depend_on_the_blocks_or_on_the_other_pairs(example, monkeypatch):
    def table(rows, cols):
        return np.array(list(features_at(evidence_in(data), rows, cols).values()))

    data = load(example)
    rows, cols = np.indices(data.links.shape).reshape(2, -1)
    whole, few = table(rows, cols), np.random.default_rng(0).choice(len(rows), 8)
    assert np.allclose(table(rows[few], cols[few]), whole[:, few], atol=1e-4)
    monkeypatch.setattr(arrays, "_BLOCK_CELLS", 3000)
    assert np.allclose(table(rows, cols), whole, atol=1e-4)


def test_a_new_kind_of_evidence_is_one_class_and_one_line(monkeypatch):
    class Oracle(Evidence):
        topic = "oracle"

        def features(self, block):
            return {"says": (truth.T if self.network.axis else truth)[np.ix_(block.own, block.others)]}

        def explain(self, block, own, other):
            return Reason(self.name, "The oracle says so")

    data = load("example-diseases")
    truth, train = data.links.to_numpy(dtype=float), mda.KFold().split(data)[0].train(data)
    monkeypatch.setattr(features, "EVIDENCE", [*features.EVIDENCE, Oracle])
    found = mda.candidates(mda.Ensemble(n_trees=10).fit(train), data.links.sum(axis=1).idxmax(), 1, backtest=False)
    assert data.links.loc[found["query"][0], found.candidate[0]] and found.reason[0].startswith("The oracle")


def test_new_sequences_need_no_fit_and_do_not_affect_each_other(write, monkeypatch):
    model, data = fitted("ensemble", "example-lncrnas"), load("example-lncrnas")
    monkeypatch.setattr(mda.Ensemble, "_learn", None)
    busiest = data.links.sum(axis=1).idxmax()
    records = [f">copy{n}\n{data.rows.table.sequence[busiest][n:]}\n" for n in range(20)]
    alone, together = (model.with_rows(write("new.fa", text)) for text in (records[0], "".join(records)))
    assert np.allclose(alone.predict().loc["copy0"], together.predict().loc["copy0"], atol=1e-4)
    assert np.allclose(model.rescore(together.data_)[:-20], model.scores_, atol=1e-4) and model.data_ is data
    assert data.links.loc[busiest, alone.rank("copy0", top=5).candidate].all()


def test_diseases_with_no_link_need_no_fit_not_even_for_the_back_test(monkeypatch):
    data = load("example-diseases")
    absent = list(data.links.index[[7, 60]])
    model = mda.Ensemble().fit(data.with_links(data.links.drop(absent)))
    mda.candidates(model, "simulated-disease-020")
    monkeypatch.setattr(mda.Ensemble, "_learn", None)
    both, second = mda.candidates(model, absent), mda.candidates(model, absent[1])
    assert both.backtest.notna().all() and both.candidate[20:].tolist() == second.candidate.tolist()


@pytest.mark.parametrize("example", ["example-diseases", pytest.param("slnpm-s", marks=pytest.mark.real_data)])
def test_taking_away_the_cited_evidence_lowers_the_score(example):
    model, data, lowered = fitted("ensemble", example), load(example), []
    for answer in mda.Ranking.of(model, data.links.index[:40], top=1, backtest=False).answers:
        (best,), fewer = answer.candidates, data.links.copy()
        for link in {mention.link for reason in best.reasons for mention in reason.mentions} - {None}:
            assert data.links.iat[link]
            fewer.iat[link] = False
        if not fewer.equals(data.links):
            row, col = best.cell
            lowered.append(model.rescore(data.with_links(fewer), np.array([row]))[0, col] < best.score)
    assert len(lowered) >= 10 and np.mean(lowered) >= 0.9


def test_taking_away_a_cited_seed_site_lowers_the_score():
    model, data = fitted("ensemble", "example-lncrnas"), load("example-lncrnas")
    found = mda.candidates(model, top=1, backtest=False)
    cited = found[found.reason.str.contains("seed site")].head(5)
    assert len(cited) == 5
    for line in cited.itertuples():
        core = data.cols.table.sequence[line.candidate][6:0:-1].translate(str.maketrans("ACGU", "UGCA"))
        mutant = mda.Sequences({line.query: data.rows.table.sequence[line.query].replace(core, "NNNNNN")})
        scores = model.rescore(replace(data, rows=data.rows.updated({"sequence": mutant})))
        assert pd.DataFrame(scores, *data.links.axes).loc[line.query, line.candidate] < line.score
