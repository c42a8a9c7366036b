import json

import numpy as np
import pandas as pd
import pytest

import graphdx
from graphdx.cli.main import main
from graphdx.core.config import merged, shipped
from graphdx.data.catalogue import catalogue
from graphdx.data.making import make_cohort
from graphdx.data.public.catalogue import forms_of
from graphdx.data.public.export import export
from graphdx.data.public.loading import load
from graphdx.data.public.studies import atlas
from graphdx.data.public.taxa import names_of_taxids
from graphdx.evaluation.public.consulting import Consultation
from graphdx.workflow.wiring import Wiring

YU = ["PRJEB10878_crc", "YuJ_2015"]


def test_only_a_disease_asks_for_the_atlas():
    config = merged(shipped(), shipped("own_cohort"))
    named = merged(
        config, {"cohorts": {"cohort": config["cohorts"]["cohort"] | {"disease": "CRC"}}}
    )
    assert Wiring(config).prepared() == []
    assert Wiring(named).prepared() == ["results/cohort/work/atlas/downloads.json"]
    assert "with_atlas" not in Wiring(config).plan.models


def test_a_public_cohort_as_a_users_files_is_left_out(real_data, tmp_path, capsys):
    table, sheet = export("PRJEB10878_crc", tmp_path)
    labelled = ["--label", "diagnosis", "--case", "crc"]
    options = ["--disease", "crc", "--models", "logistic", "--splits", "3", "--cores", "1"]
    out = tmp_path / "out"
    files = ["--table", str(table), "--samples", str(sheet), "--out", str(out)]
    assert main(["run", *files, *labelled, *options]) == 0
    found = json.loads((out / "verdict.json").read_text())["cohort"]
    assert (found["public_studies_left_out"], found["replication"]["answer"]) == (YU, "yes")
    assert any(name.endswith("Parvimonas_micra") for name in found["known_features"])
    assert "Zeller et al. 2014" in (out / "methods.txt").read_text()
    assert (out / "figures/cohort_replication.png").is_file()

    frame, columns = pd.read_table(table, index_col=0).T, pd.read_table(sheet, index_col=0)
    same = {"case": "crc", "disease": "crc", "models": ["logistic"], "splits": 3, "progress": False}
    scores = graphdx.compare(frame, columns["diagnosis"], sheet=columns, **same).scores
    assert scores["auc"].tolist() == pytest.approx(
        pd.read_table(out / "scores.tsv")["auc"].tolist()
    )

    table, sheet = export("PRJEB7774_crc", tmp_path / "feng")
    external = [str(table), "--samples", str(sheet), *labelled, "--model", "with_atlas"]
    assert main(["validate", str(out), *external]) == 2
    assert "FengQ_2015" in capsys.readouterr().err


def test_16s_genera_that_are_not_in_the_atlas_borrow_and_leave_nothing_out(real_data):
    entry = catalogue()["crc"]
    cohort = make_cohort(f"graphdx.{entry.reader}", entry.options, entry.files)
    found = Consultation(cohort, "crc").about()
    assert found["left_out"] == [] and found["on_cohort"]["auc_low"] > 0.5


def test_taxids_are_matched_too(real_data):
    cohort = load("YuJ_2015")
    names = names_of_taxids(real_data / "taxid_species_names.csv")
    taxids = {name.replace(" ", "_"): taxid for taxid, name in names.items()}
    kept = np.isin(cohort.features, list(taxids))
    features = np.array([taxids[name] for name in cohort.features[kept]])
    numbered = cohort.with_main(values=cohort.values[:, kept], features=features, annotations={})
    found = Consultation(numbered, "crc").about()
    assert found["left_out"] == YU and found["on_cohort"]["auc"] > 0.8


def test_controls_that_two_cohorts_share_count_once(real_data):
    studies = atlas().studies(forms_of("ibd"))
    (both,) = (each for each in studies if "PRJNA400072" in each.name)
    assert np.bincount(both.labels).tolist() == [56, 88 + 76]
    samples = np.concatenate([each.samples for each in studies])
    assert len(set(samples)) == len(samples)


def test_one_recruitment_does_not_take_out_another_that_it_was_pooled_with(real_data):
    pooled = ["PRJNA447983_adenoma", "PRJNA447983_crc", "ThomasAM_2019_a"]
    assert Consultation(load("ThomasAM_2019_a"), "crc").left_out == pooled
    assert Consultation(load("PRJNA447983_crc"), "crc").left_out == [*pooled, "ThomasAM_2019_b"]
