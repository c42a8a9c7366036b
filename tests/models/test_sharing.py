"""What is under models/ may be shared: every model is saved, and every array searched."""

import shutil
from dataclasses import replace

import numpy as np
import pytest
from in_memory import QUICK_NETWORKS, own, runner
from scipy.sparse import csr_array

from graphdx.core.splits import whole_cohort
from graphdx.core.target import Target
from graphdx.data.simulate import simulate_microbiome
from graphdx.evaluation.training import refit
from graphdx.models.extra_trees import fit_widened
from graphdx.models.out_of_bag import fit_forest
from graphdx.models.problem import pose
from graphdx.models.rank_logistic import fit_rank_logistic
from graphdx.models.registry import MODELS
from graphdx.models.saved import NotSaved, load_model
from graphdx.models.step_logistic import fit_step_logistic

COHORT = simulate_microbiome(subjects=36, features=24, biomarkers=2, effect=3)
SAVED = [
    name
    for name, spec in MODELS.items()
    if not spec.not_saved and name not in ("combined", "with_atlas")
]
PRIVATE = [name for name in SAVED if MODELS[name].holds_profiles]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    made, folder = runner(COHORT, SAVED, **QUICK_NETWORKS), tmp_path_factory.mktemp("run")
    made.save_models("own", folder)
    return made, folder


def samples_given_away(path):
    """Those that a run of numbers in some array follows, in any of the forms a model has them."""
    relative = COHORT.profiles()
    logged = np.log(relative + 3 * np.median(relative.min(axis=1, where=relative > 0, initial=1)))
    forms = np.vstack([relative, logged, (logged - logged.mean(axis=0)) / logged.std(axis=0)])
    found = set()
    with np.load(path) as stored:
        for array in stored.values():
            if array.dtype.kind in "fiu" and array.size >= 24 and array.size % 24 == 0:
                rows = np.vstack([array.reshape(-1, 24), array.reshape(24, -1).T])
                with np.errstate(all="ignore"):
                    match = np.corrcoef(forms, rows[:2000])[: len(forms), len(forms) :]
                found |= set(np.nonzero(match > 0.99)[0] % len(relative))
    return found


@pytest.mark.parametrize("name", SAVED)
def test_no_shared_file_holds_a_profile_or_an_id(run, name):
    shared = run[1] / f"models/own/{name}.npz"
    assert not samples_given_away(shared)
    content = shared.read_bytes()
    for text in (*COHORT.samples, *COHORT.subjects):
        assert text.encode() not in content and text.encode("utf-32-le") not in content
    # The search does find the profiles where they are.
    found = samples_given_away(run[1] / f"work/models/own/{name}.npz")
    assert (len(found) > 10) == (name in PRIVATE)


@pytest.mark.parametrize("name", [name for name in SAVED if name != "stack"])
def test_a_loaded_model_answers_as_before_in_a_batch_and_alone(run, name):
    made, folder = run
    fitted = refit(COHORT, [], made.plan.fitting(own(name)), made.predictions(own(name)), {}, {})
    model, values = load_model(folder / f"models/own/{name}.npz"), COHORT.values[:4] + 1
    assert (model.kind, model.features.tolist()) == ("abundance", COHORT.features.tolist())
    expected = fitted.predictor.predict(values)
    np.testing.assert_array_equal(model.predictor.probability(values), expected)
    alone = [model.predict(row[None]).item() for row in values]
    np.testing.assert_allclose(alone, expected, atol=1e-10)


def test_the_saved_stack_has_the_members_that_were_scored(run):
    made, folder = run
    (scored,) = made.predictions(own("stack")).splits
    weights = load_model(folder / "models/own/stack.npz").fitted.weights
    assert weights / weights.sum() == pytest.approx(list(scored.choices.values()), abs=1e-4)


def test_another_runs_private_part_is_not_used(run, tmp_path):
    runner(COHORT.subset(np.arange(1, 45)), ["svm"]).save_models("own", tmp_path)
    shutil.copy(run[1] / "work/models/own/svm.npz", tmp_path / "work/models/own")
    with pytest.raises(NotSaved, match="private part"):
        load_model(tmp_path / "models/own/svm.npz")


def test_the_summary_says_nothing_of_a_feature_that_few_subjects_have(tmp_path):
    values = COHORT.values.copy()
    values[1:, 5] = 0
    values[0, 5] = 7
    runner(COHORT.with_main(values=values), ["logistic"]).save_models("own", tmp_path)
    (table,) = load_model(tmp_path / "models/own/logistic.npz").tables
    assert 5 not in table.view.kept
    assert (table.mean_profile[5], table.occurrence.level[5]) == (0, 0)


def test_a_sparse_cohorts_network_is_saved(run, tmp_path):
    sparse = COHORT.with_main(values=csr_array(COHORT.values))
    runner(sparse, ["gcn"], **QUICK_NETWORKS).save_models("own", tmp_path)
    training = load_model(tmp_path / "models/own/gcn.npz").fitted.training
    np.testing.assert_array_equal(training.toarray(), COHORT.values)


def whole(cohort):
    return pose(cohort, whole_cohort(cohort.target.strata, cohort.subjects, 0))


@pytest.mark.parametrize("fit", [fit_forest, fit_widened])
def test_no_leaf_of_a_forest_names_a_subject_by_their_outcome(fit):
    subject = np.unique(COHORT.subjects, return_inverse=True)[1]
    outcome = np.append(np.random.default_rng(0).normal(size=35), 9)[subject]
    problem = whole(replace(COHORT, target=Target(outcome, "continuous", ())))
    predictor = fit(problem).predictor
    forest = getattr(predictor, "predictor", predictor)
    votes = forest.votes(forest.preprocessing.apply(COHORT.values))
    assert votes.max() < 7  # the outlier's is 9
    assert len(np.unique(forest.case_share)) < 50
    assert np.corrcoef(votes.mean(axis=1), outcome)[0, 1] > 0.5


@pytest.mark.parametrize("fit", [fit_rank_logistic, fit_step_logistic])
def test_saved_steps_have_no_last_digits_and_answer_as_if_they_had(fit):
    problem = whole(COHORT)
    saved = fit(problem).predictor
    exact = fit(replace(problem, split=replace(problem.split, test=np.arange(1)))).predictor
    assert len(np.unique(np.abs(np.frexp(saved.weights)[0]))) <= 9
    assert len(np.unique(exact.weights)) > 40
    assert saved.predict(COHORT.values) == pytest.approx(exact.predict(COHORT.values), abs=0.02)
