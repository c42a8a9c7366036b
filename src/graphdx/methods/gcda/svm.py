"""The linear support vector machine, on one Gram matrix for all folds and costs."""

import numpy as np

from graphdx.core.arrays import Bools, Floats, Ints
from graphdx.methods.gcda.rules import Hyperplanes
from graphdx.methods.gcda.smo import svm_path


class LinearSVM:
    """Minimises |w|^2 / 2 plus the cost times the summed hinge loss."""

    def __init__(self, X: Floats, labels: Ints, tolerance: float = 1e-3) -> None:
        self.X, self.labels, self.tolerance = X, labels, tolerance
        gram = X @ X.T
        self.gram = gram.astype(np.float32)  # as libsvm holds it
        # The costs that matter scale with the samples' squared length.
        self.costs = np.geomspace(0.1, 100, 7) / (gram.diagonal().mean() or 1)

    def fit(self, kept: Bools, costs: Floats) -> Hyperplanes:
        """The margin under each cost, fitted to the rows marked; each class's against the rest."""
        classes = self.labels.max() + 1
        if classes == 2:
            return Hyperplanes(*self._margins(kept, 1, costs))
        margins = [self._margins(kept, each, costs) for each in range(classes)]
        return Hyperplanes.of_classes(*zip(*margins, strict=True))

    def _margins(self, kept: Bools, label: int, costs: Floats) -> tuple[Floats, Floats]:
        duals, intercepts = svm_path(self.gram, self.labels == label, kept, costs, self.tolerance)
        return (duals.T @ self.X).T, intercepts
