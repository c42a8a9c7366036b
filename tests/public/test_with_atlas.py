from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from in_memory import own, runner
from planted_atlas import MARKERS, SPECIES, planted, public_cohort, use_planted_atlas
from saved_runs import frame_of, predict, save_run
from scipy.sparse import csr_array

import graphdx
from graphdx.core.errors import InputError
from graphdx.core.metrics import main_score
from graphdx.models.saved import load_model

pytestmark = pytest.mark.usefixtures("small_atlas")
MODELS = ["logistic", "random_forest", "stack"]
CRC = {"cohorts": {"own": {"table": "t.tsv", "disease": "crc"}}}
SMALL = planted(5, samples=42, effect=0.5)


def fits(cohort, model, splits=7):
    return runner(cohort, MODELS, splits, **CRC).predictions(own(model)).splits


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        use_planted_atlas(patch)
        return save_run(tmp_path_factory.mktemp("run"), SMALL, MODELS, 7, **CRC)


def saved(folder, name="with_atlas"):
    return load_model(folder / f"models/own/{name}.npz")


def test_borrowing_helps_a_small_cohort(folder):
    new = planted(6, samples=600, effect=0.5)
    alone, helped = (
        main_score(new.target, saved(folder, name).predict(new.values))
        for name in ("stack", "with_atlas")
    )
    assert helped > alone + 0.04


def test_with_the_labels_swapped_it_is_the_stack():
    swapped = SMALL.with_labels(1 - SMALL.labels)
    for ours, stack in zip(fits(swapped, "with_atlas"), fits(swapped, "stack"), strict=True):
        assert ours.choices == {"public_share": 0}
        assert ours.test == pytest.approx(stack.test)


def test_it_borrows_little_for_another_disease():
    splits = fits(planted(7, ["t2d"], 140, 1), "with_atlas", 3)
    assert max(each.choices["public_share"] for each in splits) < 0.15


def test_neither_the_labels_nor_the_values_of_test_samples_shape_it():
    (split,) = runner(SMALL, MODELS).all_splits("own", "leak_free")
    labels, values = SMALL.labels.copy(), SMALL.values.copy()
    labels[split.test] ^= 1
    values[split.test[1:]] = planted(8, samples=len(split.test) - 1, effect=3).values
    changed = SMALL.with_labels(labels).with_main(values=values)
    (before,), (after,) = (fits(each, "with_atlas", [split]) for each in (SMALL, changed))
    assert after.choices == before.choices != {"public_share": 0}
    assert [*after.validation, after.test[0]] == pytest.approx([*before.validation, before.test[0]])


def test_it_has_members_whatever_the_models_and_needs_a_disease():
    assert runner(SMALL, ["svm"], **CRC).plan.members("with_atlas") == MODELS[:2]
    assert "--disease" in runner(SMALL, ["with_atlas"]).predictions(own("with_atlas")).declined


def test_the_saved_model_names_its_studies_and_holds_no_profile(folder):
    assert saved(folder).public_studies == ("FengQ_2015", "VogtmannE_2016", "YuJ_2015")
    assert saved(folder, "stack").public_studies == ()
    with np.load(folder / "models/own/with_atlas.npz", allow_pickle=False) as arrays:
        assert not any({42, 80, 240} & set(each.shape) for each in arrays.values())


def test_its_explanation_adds_up_and_finds_the_markers(folder):
    new = frame_of(planted(9, effect=0.5))
    parts = saved(folder).explain(new)
    assert parts.sum(axis=1).to_numpy() == pytest.approx(saved(folder).predict(new), abs=1e-5)
    leaders = parts.drop(columns="baseline").abs().mean().nlargest(6).index
    assert set(leaders) <= set(SPECIES[MARKERS["crc"]])
    assert "FengQ_2015" in predict(folder, new, "--model", "with_atlas", "--explain").said


def validated(folder, *cohorts, model="with_atlas"):
    frame = pd.concat(map(frame_of, cohorts))
    labels = pd.Series(np.concatenate([each.labels for each in cohorts]), frame.index)
    return graphdx.validate(folder, frame, labels, case=1, model=model).scores


def test_it_is_never_scored_on_a_study_that_it_borrowed_from(folder):
    public, new = public_cohort("YuJ_2015", noise=0.4), planted(10)
    with pytest.raises(InputError, match="YuJ_2015"):
        validated(folder, public)
    with pytest.raises(InputError, match="YuJ_2015"):
        validated(folder, public.subset(np.arange(6)))
    mixed = validated(folder, public, new)
    assert set(public.samples) <= set(mixed["training_samples_left_out"])
    assert mixed["samples"] >= 57
    assert validated(folder, new)["samples"] == 60
    assert validated(folder, public_cohort("QinJ_2012"))["samples"] == 80
    assert validated(folder, public, model="stack")["samples"] == 80


def test_otus_without_their_taxonomy_are_recognised_by_the_models(tmp_path):
    otus = np.array([f"Otu{number:04}" for number in range(len(SPECIES))])
    save_run(tmp_path, SMALL.with_main(features=otus), MODELS[:1], **CRC)
    with pytest.raises(InputError, match="FengQ_2015"):
        validated(tmp_path, public_cohort("FengQ_2015", 0.3).with_main(features=otus))


def test_a_sparse_table_of_several_studies_borrows_as_a_dense_one():
    cohort = replace(planted(11, samples=90), factors={"cohort": np.repeat([*"abc"], 30)})
    entry = {"cohorts": {"own": CRC["cohorts"]["own"] | {"cohort": "cohort"}}}
    dense, sparse = (
        runner(each, MODELS[:1], **entry).predictions(own("with_atlas", "leave_cohort_out")).splits
        for each in (cohort, cohort.with_main(values=csr_array(cohort.values)))
    )
    assert len(dense) == 3
    assert sparse[0].test == pytest.approx(dense[0].test, abs=0.01)
