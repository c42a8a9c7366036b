"""Graph-constrained discriminant analysis (Guillemot et al. 2011) as a scikit-learn estimator."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array, issparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from graphdx.core.arrays import Floats, Ints
from graphdx.core.errors import InputError
from graphdx.core.link import Link, by_class
from graphdx.core.splits import inner_folds
from graphdx.discriminant.schott import schott_test
from graphdx.methods.gcda.adjacency import checked_adjacency
from graphdx.methods.gcda.linear import LinearGCDA
from graphdx.methods.gcda.quadratic import QuadraticGCDA
from graphdx.methods.gcda.tuning import agreement, fit_tuned

FORMS = ("linear", "quadratic", "auto")
SCHOTT_LEVEL = 0.05


class GCDA(ClassifierMixin, BaseEstimator):
    """Discriminant analysis whose covariance is shrunk toward a feature graph's.

    Sigma = alpha S + (1 - alpha) (L + I)^-1, with L the graph's Laplacian.

    Parameters
    ----------
    graph : (p, p) symmetric adjacency matrix, sparse or dense; None for no edges; or a pair of
        them in the order of `classes_`, unless `form` is "linear". A DataFrame is matched to the
        columns of X by its labels.
    alpha : a number from 0 to 1; a pair of them if `form` is "quadratic"; or "cv" to choose by
        inner cross-validation.
    form : "linear", "quadratic", or "auto" to let Schott's test choose. If that gives the linear
        form, a pair of graphs is merged. Only "linear" takes more than two classes.
    random_state : seeds the inner folds.

    Attributes
    ----------
    coef_ : (1, p) the feature weights, in the units of X; positive points to `classes_[1]`.
        With more than two classes, a row for each.
    form_, alpha_ : the form and the alpha (or pair) in use.
    schott_p_ : the test's p-value, if `form` is "auto".
    alphas_, cv_scores_ : the candidates and their agreement with the labels, if `alpha` is "cv".
    """

    def __init__(
        self, graph: Any = None, alpha: Any = "cv", form: str = "linear", random_state: Any = 0
    ) -> None:
        self.graph = graph
        self.alpha = alpha
        self.form = form
        self.random_state = random_state

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = self.form == "linear"
        return tags

    def fit(self, X: ArrayLike, y: ArrayLike, folds: ArrayLike | None = None) -> Self:
        """`folds` gives each sample's inner fold; by default 10 stratified ones are drawn."""
        if self.form not in FORMS:
            raise InputError(f"form must be one of {FORMS}, not {self.form!r}.")
        values, y = validate_data(self, X, y, dtype=np.float64, order="C")
        labels = self._encode(y)
        method = self._method(values, labels, getattr(X, "columns", range(values.shape[1])))
        if isinstance(self.alpha, str) and self.alpha == "cv":
            self.rule_, tuning = fit_tuned(method, values, labels, self._folds(folds, labels))
            self.alphas_, self.cv_scores_ = method.settings.copy(), agreement(tuning.scores, labels)
            alpha = method.settings[tuning.best]
        else:
            alpha = np.broadcast_to(self._fixed_alpha(), method.settings.shape[1:])
            self.rule_ = method.fit(values, labels, alpha[None])
        self.alpha_ = tuple(alpha.tolist()) if alpha.ndim else float(alpha)
        self.coef_ = np.atleast_2d(self.rule_.weights[:, 0].T)
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """(m,) log-odds of `classes_[1]`; with more than two classes, (m, classes) logits."""
        check_is_fitted(self, "rule_")
        return self.rule_.decide(validate_data(self, X, dtype=np.float64, reset=False))[:, 0]

    def predict_proba(self, X: ArrayLike) -> Floats:
        scores = self.decision_function(X)
        return by_class(Link.of_classes(len(self.classes_))(scores))

    def predict(self, X: ArrayLike) -> np.ndarray:
        scores = self.decision_function(X)
        return self.classes_[Link.of_classes(len(self.classes_)).called(scores)]

    def _encode(self, y: ArrayLike) -> Ints:
        check_classification_targets(y)
        self.classes_, labels, sizes = np.unique(y, return_inverse=True, return_counts=True)
        if len(sizes) > 2 and self.form != "linear":
            raise InputError(
                f'Only binary classification is supported with form="{self.form}", and y has '
                f'{len(sizes)} classes. Use form="linear".'
            )
        if len(sizes) < 2:
            raise InputError("gCDA needs two classes, but y has one class.")
        if sizes.min() < 2:
            raise InputError("gCDA needs at least 2 samples of each class, but one has 1 sample.")
        return labels

    def _method(self, values: Floats, labels: Ints, features: Sequence[Any]) -> Any:
        controls, cases = self._graphs(features)
        self.form_ = self.form
        if self.form == "auto":
            self.schott_p_ = schott_test(values, labels)
            self.form_ = "quadratic" if self.schott_p_ < SCHOTT_LEVEL else "linear"
        if self.form_ == "quadratic":
            return QuadraticGCDA(controls, cases)
        return LinearGCDA(controls.maximum(cases))

    def _graphs(self, features: Sequence[Any]) -> list[csr_array]:
        is_pair = (
            isinstance(self.graph, tuple | list)
            and len(self.graph) == 2
            and all(each is None or issparse(each) or np.ndim(each) == 2 for each in self.graph)
        )
        if not is_pair:
            return [checked_adjacency(self.graph, features)] * 2
        if self.form == "linear":
            raise InputError('A graph for each class needs form="quadratic" or form="auto".')
        return [checked_adjacency(each, features) for each in self.graph]

    def _fixed_alpha(self) -> Floats:
        alpha = np.asarray(self.alpha)
        shapes = [(), (2,)] if self.form == "quadratic" else [()]
        is_numeric = alpha.dtype.kind in "iuf" and alpha.shape in shapes
        if not (is_numeric and ((alpha >= 0) & (alpha <= 1)).all()):
            raise InputError(
                'alpha must be "cv", a number from 0 to 1 or, with form="quadratic", a pair of '
                f"such numbers, not {self.alpha!r}."
            )
        return alpha.astype(float)

    def _folds(self, given: ArrayLike | None, labels: Ints) -> Ints:
        if given is None:
            rng = np.random.default_rng(check_random_state(self.random_state).randint(2**31))
            return inner_folds(labels, np.arange(len(labels)).astype(str), rng)
        folds = np.asarray(given)
        if folds.shape != labels.shape or folds.dtype.kind not in "iu":
            raise InputError(f"folds must be one integer for each of the {len(labels)} samples.")
        for fold in np.unique(folds):
            left = np.bincount(labels[folds != fold], minlength=len(self.classes_))
            if left.min() == 0 or left.sum() <= len(left):
                raise InputError(
                    f"Fold {fold} must leave every class, and a further sample, to fit on."
                )
        return np.unique(folds, return_inverse=True)[1]
