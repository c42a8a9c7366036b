import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import xgboost
from in_memory import runner
from saved_runs import frame_of

from graphdx.core.errors import InputError
from graphdx.core.splits import whole_cohort
from graphdx.data.simulate import simulate_microbiome
from graphdx.evaluation.saving import blank_model
from graphdx.models import model_file
from graphdx.models.logistic import fit_logistic
from graphdx.models.problem import pose
from graphdx.models.saved import NotSaved, load_model, save_model
from graphdx.prediction.alignment import tables_of_frame

COHORT = simulate_microbiome(subjects=36, features=8, biomarkers=2, effect=3)
PROBLEM = pose(COHORT, whole_cohort(COHORT.labels, COHORT.subjects, 0))
FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture
def path(tmp_path):
    model = replace(blank_model(COHORT, 8), fitted=fit_logistic(PROBLEM).predictor)
    save_model(tmp_path / "model.npz", tmp_path / "private.npz", model, {}, False)
    return tmp_path / "model.npz"


def rewrite(path, edit_header=lambda text: text, **replaced):
    with np.load(path) as stored:
        arrays = dict(stored)
    header = edit_header(arrays["header"].item().decode()).encode()
    np.savez(path, **arrays | {"header": header} | replaced)


def test_a_dataframe_is_aligned_by_its_labels(path):
    model, frame = load_model(path).predictor, frame_of(COHORT)
    shuffled = frame.iloc[:, ::-1].assign(newcomer=1, remark="text")
    np.testing.assert_array_equal(model.probability(shuffled), model.probability(COHORT.values))
    for unfit in (
        frame.T,
        frame.iloc[:, :1],
        frame.mask(frame > 50),
        frame.iloc[:, [0, *range(8)]],
    ):
        with pytest.raises(InputError):
            model.probability(unfit)


def test_a_file_of_format_1_still_gives_its_answers():
    """A stack of one predictor of each class. Users hold such files: never regenerate it."""
    recorded = json.loads((FIXTURES / "format_1.json").read_text())
    stack, values = load_model(FIXTURES / "format_1.npz").fitted, np.array(recorded["values"])
    answers = [each.predict(values) for each in (*stack.members, stack)]
    np.testing.assert_allclose(answers, list(recorded["answers"].values()), atol=1e-6)


def test_files_of_format_2_still_give_their_answers(tmp_path):
    """Each class of predictor and each task, with private parts. Never regenerate them."""
    shutil.unpack_archive(FIXTURES / "format_2.tar.xz", tmp_path, filter="data")
    for name, recorded in json.loads((tmp_path / "answers.json").read_text()).items():
        model, values = load_model(tmp_path / name), np.array(recorded["values"])
        tables = tables_of_frame(pd.DataFrame(values, columns=model.features), model.tables)
        answers = model.answers(tables, force=True).predicted
        np.testing.assert_allclose(answers, recorded["answers"], atol=1e-6, err_msg=name)
        np.testing.assert_array_equal(model.threshold, recorded["threshold"])


def test_a_newer_format_asks_for_an_upgrade(path):
    rewrite(path, lambda _: json.dumps({"format": model_file.FORMAT + 1}))
    with pytest.raises(InputError, match="Upgrade graphdx"):
        load_model(path)


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[:-200]),
        lambda path: rewrite(path, lambda text: text.replace('"linear"', '"pathlib.Path"')),
        lambda path: rewrite(path, array_0=COHORT.features.astype(object)),
    ],
    ids=["absent", "empty", "cut short", "unlisted class", "pickled array"],
)
def test_anything_but_a_whole_file_of_plain_arrays_is_refused(path, damage):
    damage(path)
    with pytest.raises(InputError, match=r"model\.npz is missing, damaged"):
        load_model(path)


def test_a_refit_trains_on_every_sample_or_leaves_its_reason(tmp_path):
    runner(COHORT, ["logistic", "gcda-kegg"]).save_models("own", tmp_path)
    with pytest.raises(NotSaved, match="not mapped to a KEGG pathway"):
        load_model(tmp_path / "models/own/gcda-kegg.npz")
    predictor = load_model(tmp_path / "models/own/logistic.npz")
    # With a free intercept, the mean probability is the case share of the samples trained on.
    assert predictor.predict(COHORT.values).mean() == pytest.approx(COHORT.labels.mean(), 1e-3)


def test_a_model_that_a_library_misreads_is_refused(tmp_path, monkeypatch):
    runner(COHORT, ["xgboost"]).save_models("own", tmp_path)
    read = xgboost.Booster.inplace_predict
    # As XGBoost 3.0 does with a later release's model.
    monkeypatch.setattr(
        xgboost.Booster,
        "inplace_predict",
        lambda own, X: read(own, X, base_margin=np.zeros(len(X))),
    )
    rewrite(
        path := tmp_path / "models/own/xgboost.npz",
        lambda text: text.replace(f'"numpy": "{np.__version__}"', '"numpy": "99"'),
    )
    with pytest.raises(InputError, match=r"does not answer as it did.*numpy 99"):
        load_model(path)
