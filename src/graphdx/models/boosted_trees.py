"""XGBoost with its default settings, but for coarser bins in a large cohort."""

from dataclasses import dataclass

import numpy as np
from xgboost import Booster, DMatrix, XGBClassifier, XGBRegressor

from graphdx.core.arrays import Floats, Ints, Matrix
from graphdx.core.contributions import Contributions
from graphdx.core.link import LOG_ODDS, Link
from graphdx.core.preprocessing import Preprocessor
from graphdx.models.problem import Choices, Fitted, Problem
from graphdx.models.shortcuts import COARSE_BINS, has_coarse_bins


@dataclass(frozen=True, eq=False)
class BoostedTrees:
    preprocessing: Preprocessor
    model: Ints  # the bytes of XGBoost's own model format, which holds no code
    link: Link = LOG_ODDS

    @property
    def _booster(self) -> Booster:
        return Booster({"nthread": 1}, model_file=bytearray(self.model))

    def predict(self, values: Matrix) -> Floats:
        return self.link.restore(self._booster.inplace_predict(self.preprocessing.apply(values)))

    def contributions(self, values: Matrix) -> Contributions:
        """XGBoost's own Shapley values, whose last column is the baseline."""
        features = self.preprocessing.apply(values)
        found = self._booster.predict(DMatrix(features, nthread=1), pred_contribs=True)
        found = found.astype(float).reshape(len(features), -1, features.shape[1] + 1).swapaxes(1, 2)
        return Contributions(found[0, -1], self.preprocessing.kept, found[:, :-1]).linked(self.link)


def fit_xgboost(problem: Problem) -> Fitted:
    train, link = problem.split.train, problem.link
    kind = XGBRegressor if link.task == "continuous" else XGBClassifier
    changed: Choices = {"max_bin": COARSE_BINS} if has_coarse_bins(*problem.features.shape) else {}
    trees = kind(n_jobs=1, random_state=problem.seed, **changed)
    trees.fit(problem.features[train], link.standard(problem.labels[train]))
    model = np.frombuffer(trees.get_booster().save_raw("ubj"), dtype=np.uint8)
    return Fitted(BoostedTrees(problem.preprocessing, model, link), changed)
