"""NB-SVM (Zhu, Shen and Pan 2009) and LP-SVM, which is NB-SVM on a graph with no edge.

    minimise  cost * sum_i hinge(y_i (x_i'b + b0))
              + sum over edges jk of max(|b_j| / degree_j, |b_k| / degree_k)
              + sum over isolated features j of |b_j|

HiGHS solves the dual, which has two rows per feature where the primal has four per edge:

    maximise  sum_i a_i  with  0 <= a_i <= cost,  sum_i a_i y_i = 0,
              |sum_i a_i y_i x_ij| <= j's part of its edges / degree_j,  or 1 if j is isolated.

Each edge is divided between its two ends. A new cost or fold changes only the bounds on a, so
the dual simplex method resumes from the last solution.
"""

import highspy
import numpy as np
from scipy.sparse import block_array, csr_array, triu

from graphdx.core.arrays import Bools, Floats, Ints
from graphdx.methods.gcda.rules import Hyperplanes


def _dual_programme(
    signed: Floats, signs: Ints, adjacency: csr_array
) -> tuple[highspy.Highs, Ints]:
    """The programme at cost 0, and the feature of each of its rows but the last."""
    samples, features = signed.shape
    first, second = triu(adjacency, k=1).nonzero()
    edges = np.arange(len(first))
    degree = np.bincount(np.concatenate([first, second]), minlength=features)
    linked = np.flatnonzero(degree)
    # An edge's variable is the part of its first end; the second end has 1 minus that.
    parts = csr_array(
        (
            np.concatenate([1 / degree[first], -1 / degree[second]]),
            (np.concatenate([first, second]), np.tile(edges, 2)),
        ),
        shape=(features, len(edges)),
    )
    room = np.where(degree, np.bincount(second, minlength=features) / degree.clip(1), 1)
    matrix = block_array(
        [
            [csr_array(signed.T), -parts],
            [csr_array(signed.T[linked]), parts[linked]],
            [csr_array(signs[None].astype(float)), None],
        ],
        format="csr",
    )
    lower = np.concatenate([np.where(degree, -np.inf, -1), -room[linked], [0]])
    upper = np.concatenate([room, np.full(len(linked), np.inf), [0]])

    solver = highspy.Highs()
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("presolve", "off")
    solver.setOptionValue("threads", 1)
    is_edge = np.repeat([0.0, 1.0], [samples, len(edges)])
    solver.addVars(len(is_edge), np.zeros_like(is_edge), is_edge)
    solver.changeColsCost(samples, np.arange(samples), np.full(samples, -1.0))
    solver.addRows(len(lower), lower, upper, matrix.nnz, matrix.indptr, matrix.indices, matrix.data)
    return solver, np.concatenate([np.arange(features), linked])


class NetworkSVM:
    def __init__(self, X: Floats, labels: Ints, adjacency: csr_array) -> None:
        signs = 2 * labels - 1
        # The intercept absorbs any origin. From the median, a rare taxon's column is sparse.
        self.origin = np.quantile(X, 0.5, axis=0, method="lower")
        signed = (X - self.origin) * signs[:, None]
        self.solver, self.row_features = _dual_programme(signed, signs, adjacency)
        # About the cost at which the first feature enters; below it the rule is a constant.
        shift = np.abs(X[labels == 1].mean(axis=0) - X[labels == 0].mean(axis=0)).max()
        self.costs = np.geomspace(1.5, 48, 6) / (np.bincount(labels).min() * shift or 1)
        self.ascending = True

    def fit(self, kept: Bools, costs: Floats) -> Hyperplanes:
        """The margin under each cost, fitted to the rows marked."""
        columns = np.empty((self.row_features.max() + 2, len(costs)))
        # Each fold walks the path from the end at which the last one stopped.
        for place in np.argsort(costs if self.ascending else -costs):
            columns[:, place] = self._solve(kept * costs[place])
        self.ascending = not self.ascending
        return Hyperplanes(columns[:-1], columns[-1] - self.origin @ columns[:-1])

    def _solve(self, bounds: Floats) -> Floats:
        """The weights, then the intercept: the multipliers of the dual's rows."""
        count = len(bounds)
        self.solver.changeColsBounds(count, np.arange(count), np.zeros(count), bounds.tolist())
        self.solver.run()
        status = self.solver.getModelStatus()
        if status != highspy.HighsModelStatus.kOptimal:
            raise RuntimeError(f"HiGHS ended with {self.solver.modelStatusToString(status)}.")
        multipliers = -np.array(self.solver.getSolution().row_dual)
        return np.append(np.bincount(self.row_features, multipliers[:-1]), multipliers[-1])
