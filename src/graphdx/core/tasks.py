"""The kinds of outcome. Apart from `Target`, so that planning a run needs no NumPy."""

from typing import Literal

Task = Literal["binary", "multiclass", "continuous"]
# The columns of scores.tsv. The first ranks models.
METRICS: dict[Task, tuple[str, ...]] = {
    "binary": ("auc", "accuracy", "f1", "auprc"),
    "multiclass": ("auc", "accuracy", "f1", "auprc"),
    "continuous": ("r2", "spearman", "mae"),
}
