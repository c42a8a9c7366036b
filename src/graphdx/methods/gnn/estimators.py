"""The four GNN ensembles as scikit-learn classifiers."""

from numbers import Integral, Real
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_random_state, check_scalar
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, check_non_negative, validate_data

from graphdx.core.arrays import Floats
from graphdx.core.config import shipped
from graphdx.core.link import Link, by_class
from graphdx.core.preprocessing import Preprocessing
from graphdx.core.table import Kind
from graphdx.methods.gnn.predictor import GraphPredictor
from graphdx.methods.gnn.settings import Settings
from graphdx.methods.gnn.setup import Setup

TRAINING = shipped()["gnn"]


class _GraphEnsemble(ClassifierMixin, BaseEstimator):
    """Networks on the MD-graph of the training samples, for two classes or more.

    A new sample reads from its nearest training samples, so its answer depends on no other new
    sample. Features are standardised inside the estimator.

    Parameters
    ----------
    n_estimators : members of the ensemble. Boosting may stop with fewer.
    distance : "cosine", "manhattan" or "euclidean", between the rows of X.
    perc_val : each sample's neighbours, in percent of the training samples.
    abundance : X holds counts or proportions. Distances then use relative abundance, and the
        networks its logarithm.
    layers, hidden : the number of graph layers, and their width.
    fanouts : neighbours that GraphSAGE samples in its first layer, and in later ones.
    epochs, learning_rate, weight_decay : for Adam, on full batches. By default as in the workflow,
        which trains a GCN for more epochs than GraphSAGE.
    engine, precision : "stacked" or "dgl"; "auto", "float32" or "bfloat16".
    device : a torch device, or "auto" for the GPU if torch can use it.
    random_state : seeds the weights, bootstraps and neighbour samples.

    Attributes
    ----------
    classes_ : the labels, sorted.
    estimator_weights_ : each member's importance.
    """

    _architecture: ClassVar[str]
    _method: ClassVar[str]

    def __init__(
        self,
        n_estimators: int = 10,
        *,
        distance: str = Settings.distance,
        perc_val: float = Settings.perc_val,
        abundance: bool = False,
        layers: int = Settings.layers,
        hidden: int = TRAINING["hidden"],
        fanouts: tuple[int, int] = (Settings.first_fanout, Settings.second_fanout),
        epochs: int | None = None,
        learning_rate: float = TRAINING["learning_rate"],
        weight_decay: float = TRAINING["weight_decay"],
        engine: str = TRAINING["engine"],
        device: str = "cpu",
        precision: str = TRAINING["precision"],
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.n_estimators = n_estimators
        self.distance = distance
        self.perc_val = perc_val
        self.abundance = abundance
        self.layers = layers
        self.hidden = hidden
        self.fanouts = fanouts
        self.epochs = epochs
        self.learning_rate = learning_rate
        self.weight_decay = weight_decay
        self.engine = engine
        self.device = device
        self.precision = precision
        self.random_state = random_state

    def _check_parameters(self) -> None:
        for name in ("n_estimators", "layers", "hidden"):
            check_scalar(getattr(self, name), name, Integral, min_val=1)
        if self.epochs is not None:
            check_scalar(self.epochs, "epochs", Integral, min_val=1)
        if np.shape(self.fanouts) != (2,):
            raise ValueError(f"fanouts must be two numbers, not {self.fanouts!r}.")
        for fanout in self.fanouts:
            check_scalar(fanout, "fanouts", Integral, min_val=1)
        check_scalar(
            self.perc_val, "perc_val", Real, min_val=0, max_val=100, include_boundaries="right"
        )
        check_scalar(
            self.learning_rate, "learning_rate", Real, min_val=0, include_boundaries="neither"
        )
        check_scalar(self.weight_decay, "weight_decay", Real, min_val=0)

    def _checked(self, values: Floats) -> Floats:
        if self.abundance:
            check_non_negative(values, f"{type(self).__name__} with abundance=True")
        return values

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self._check_parameters()
        values, targets = validate_data(self, X, y, dtype=np.float64, order="C")
        check_classification_targets(targets)
        self.classes_, labels = np.unique(targets, return_inverse=True)
        if len(self.classes_) < 2:
            raise ValueError("A classifier needs two classes or more, but y has one class.")
        kind: Kind = "abundance" if self.abundance else "expression"
        options = {name: getattr(self, name, None) for name in TRAINING}
        options[f"{self._architecture}_epochs"] = self.epochs
        given = {name: value for name, value in options.items() if value is not None}
        self.predictor_ = GraphPredictor.fit(
            self._checked(values),
            labels,
            # Samples have no names here, so ties in distance go by a row's own bytes.
            values.view(f"V{values.itemsize * values.shape[1]}").ravel(),
            Preprocessing.fit(values, kind, "log", values.shape[1]),
            Settings(self._architecture, self.distance, self.perc_val, self.layers, *self.fanouts),
            Setup.create(device=self.device, **TRAINING | given),
            self._method,
            self.n_estimators,
            check_random_state(self.random_state).randint(2**31 - 1),
            Link.of_classes(len(self.classes_)),
        )
        self.estimator_weights_ = self.predictor_.importances
        return self

    def predict_proba(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        values = validate_data(self, X, dtype=np.float64, reset=False)
        probability = self.predictor_.predict(self._checked(values))
        return by_class(probability)

    def predict(self, X: ArrayLike) -> Any:
        chosen = self.predict_proba(X).argmax(axis=1)
        return self.classes_[chosen]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = self.abundance
        return tags


class BoostingGraphSAGE(_GraphEnsemble):
    __doc__ = f"AdaBoost over GraphSAGE. {_GraphEnsemble.__doc__}"
    _architecture, _method = "graphsage", "boosting"


class BaggingGraphSAGE(_GraphEnsemble):
    __doc__ = f"Bagged GraphSAGE. {_GraphEnsemble.__doc__}"
    _architecture, _method = "graphsage", "bagging"


class BoostingGCN(_GraphEnsemble):
    __doc__ = f"AdaBoost over GCNs. {_GraphEnsemble.__doc__}"
    _architecture, _method = "gcn", "boosting"


class BaggingGCN(_GraphEnsemble):
    __doc__ = f"Bagged GCNs. {_GraphEnsemble.__doc__}"
    _architecture, _method = "gcn", "bagging"
