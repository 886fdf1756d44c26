"""Expression, conservation, targets and disease genes: their leaks, and how they reach a reader."""

import re
from functools import cache

import numpy as np
import pandas as pd
import pytest

import mda_nb as mda
from mda_nb.data.biology import Abundance, DiseaseGenes, InPlasma, Targets
from mda_nb.data.dates import first_pmid
from mda_nb.names.tissues import BRANCHES, ELSEWHERE, tissues_of
from tests.conftest import REAL_DATA, load, run_cli


@cache
def invented():
    """The simulated diseases, with invented biology: even miRNAs are in the heart, and every third in plasma."""
    data = load("example-diseases")
    names, diseases = data.cols.names, pd.Categorical(data.rows.names)
    cols = {
        "atlas": Abundance({name: (500 * (n % 2 == 0), 50) for n, name in enumerate(names)}, ("heart", "lung")),
        "plasma": InPlasma(dict.fromkeys(names[::3], "detectable")),
        "validated": Targets({name: {"EARLY": 5, "LATE": 10**6} for name in names}),
    }
    genes = DiseaseGenes.of(diseases.repeat(2), pd.Categorical(["EARLY", "LATE"] * len(diseases)), released=1500)
    return data.with_info(rows={"genes": genes}, cols=cols).without_notices()


@pytest.mark.parametrize(
    ("splitter", "targets", "has_genes"),
    [
        (mda.KFold(), None, False),
        (mda.NewColumns(), None, False),
        (mda.TimeSplit(1000), {"EARLY"}, False),
        (mda.TimeSplit(1600), {"EARLY"}, True),
    ],
)
def test_no_split_hands_out_what_the_hidden_papers_could_have_told(splitter, targets, has_genes, tmp_path):
    train = splitter.split(invented())[0].train(invented())
    kept = {gene for own in train.cols.of(Targets).values() for genes in own.values.values() for gene in genes}
    assert (kept or None) == targets and bool(train.rows.of(DiseaseGenes)) == has_genes and train.cols.of(Abundance)
    mda.export_splits(splitter, invented(), tmp_path / "splits")
    path = tmp_path / "splits/col_validated.tsv"
    assert (set(pd.read_table(path).member) if path.exists() else None) == targets
    assert (tmp_path / "splits/row_genes.tsv").exists() == has_genes


def test_disease_genes_are_context_and_move_no_score():
    model = mda.Ensemble(n_trees=10).fit(invented())
    assert np.array_equal(model.scores_, mda.Ensemble(n_trees=10, without="disease genes").fit(invented()).scores_)
    found = mda.candidates(model, "simulated-disease-020", backtest=False)
    assert found.context.str.contains("Targets 2 of the disease's genes .*simulated paper 5").all()
    assert not found.reason.str.contains("Targets").any()


def test_the_papers_models_ignore_it():
    for model in (mda.SNFIMC, mda.SLNPM, mda.EPLMI):
        assert model().fit(invented()).predict().equals(model().fit(load("example-diseases")).predict())


@pytest.mark.parametrize(("tissue", "step"), [("heart", 2), (" Plasma", 3), ("LUNG", 1)])
def test_a_tissue_filters_the_list_and_changes_nothing_else(tissue, step):
    model = mda.SNFIMC().fit(invented())
    whole = mda.candidates(model, "simulated-disease-090", top=90)
    found = mda.candidates(model, "simulated-disease-090", top=8, expressed_in=tissue)
    expected = whole[whole.candidate.isin(invented().cols.names[::step])].head(8)
    assert found.candidate.tolist() == expected.candidate.tolist() and found["rank"].tolist() == list(range(1, 9))
    assert found.chance.tolist() == expected.chance.tolist() and tissue.strip().lower() in " ".join(found.notes)


@pytest.mark.parametrize(
    ("data", "query", "tissue", "message"),
    [
        (invented, "simulated-disease-020", "breast", "no tissue 'breast'.*'heart'"),
        (invented, "simulated-disease-020", "", "no tissue ''"),
        (invented, "simulated-mir-01", "heart", "is one itself"),
        (lambda: load("example-diseases"), "simulated-disease-020", "heart", "no human miRNAs"),
    ],
)
def test_a_tissue_that_cannot_filter_is_refused(data, query, tissue, message):
    with pytest.raises(mda.InputError, match=message):
        mda.candidates(mda.Popularity().fit(data()), query, expressed_in=tissue)


@pytest.mark.real_data
class TestOnRealData:
    def test_only_protein_coding_genes_are_a_diseases(self):
        genes = load("hmdd4").rows.first(DiseaseGenes)
        of_liver_cancer = set(np.array(genes.genes)[genes.mask("Carcinoma, Hepatocellular")])
        assert {"TP53", "CTNNB1"} <= of_liver_cancer and not {"MALAT1", "H19"} & of_liver_cancer
        assert not [gene for gene in genes.genes if re.fullmatch(r"MIR(LET)?\d[\dA-Z-]*", gene)]

    @pytest.mark.parametrize("name", ["hmdd2", "hmdd2-paper", "hmdd3.2", "hmdd4", "timely-mda"])
    def test_no_target_is_later_than_the_record(self, name):
        data = load(name)
        latest = max(max(own.values()) for own in data.cols.first(Targets).values.values())
        assert first_pmid(data.last_year - 1) <= latest < first_pmid(data.last_year + 1)

    def test_each_target_has_a_functional_line_with_its_paper(self):
        raw = pd.read_csv(REAL_DATA / "mirtarbase_strong.csv")
        raw = raw[raw.miRNA.str.startswith("hsa-miR-21-") & (raw["Support Type"] == "Functional MTI")]
        ours = load("hmdd4").cols.first(Targets).values["hsa-mir-21"]
        assert "PTEN" in ours and set(ours.items()) <= set(
            zip(raw["Target Gene"], raw["References (PMID)"], strict=True)
        )

    def test_textbook_facts(self):
        table = load("hmdd4").cols.table
        assert table.tissue_atlas[["hsa-mir-122", "hsa-mir-124"]].tolist() == ["highest in liver", "highest in brain"]
        assert set(table.targetscan[["hsa-let-7a", "hsa-mir-203a", "hsa-mir-124"]]) == {"conserved in vertebrates"}
        assert load("slnpm-l").cols.table.in_plasma["hsa-miR-16-5p"]

    def test_the_table_of_tissues_fits_mesh_and_the_atlas(self):
        data = load("hmdd4")
        assert {*ELSEWHERE, *(branch for own in BRANCHES.values() for branch in own)} <= data.rows.mesh.numbers.keys()
        assert sorted(BRANCHES) == sorted(data.cols.first(Abundance).tissues)
        diseases = ["Heart Failure", "Diabetic Nephropathies", "Breast Neoplasms", "Sepsis"]
        assert [tissues_of(own, data.rows.mesh) for own in diseases] == [["heart"], ["kidney"], [], []]

    def test_heart_failure_is_explained_by_the_heart_and_popularity_is_said_once(self):
        found = mda.candidates(mda.fit_cached(mda.Ensemble(), load("hmdd4")), "heart failure", backtest=False)
        said = found.reason + " | " + found.context
        assert not said.str.contains("Neoplasm|Carcinoma").any() and said.str.contains("Abundant in heart").any()
        assert (said.str.count("Also linked to several cancers") == 1).all() and said.str.contains("genes.*PMID").all()
        assert all(reasons[-1].endswith("popularity") for reasons in found.reason.str.split(" | ", regex=False))

    def test_your_own_links_can_be_filtered_from_the_command_line(self, write):
        lines = ["asthma,hsa-mir-122", "asthma,hsa-mir-208a", "asthma,hsa-mir-21", "gout,hsa-mir-155"]
        links = write("mine.csv", "\n".join(["disease,mirna", *lines]))
        done = run_cli("predict", "gout", "--links", links, "--expressed-in", "lung")
        assert {line.split("\t")[2] for line in done.stdout.splitlines()[1:]} == {"hsa-mir-122", "hsa-mir-21"}
