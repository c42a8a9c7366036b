import numpy as np
import pandas as pd
from planted import planted, posed
from predictor import graphs


def test_a_taxon_is_grouped_with_those_that_rise_with_it_elsewhere(monkeypatch):
    first, second = np.array([1, -1, 1, -1]), np.array([1, 1, -1, -1])
    ranks = pd.DataFrame({"a": first, "b": second, "c": first, "d": -first})
    monkeypatch.setattr(graphs, "_standard_ranks", lambda name: ranks)
    members = graphs.co_abundance(("a", "b", "c", "d", "unknown"), ("other",))
    assert members.toarray().T.tolist() == [[1, 0, 1, 0, 0]]


def test_shuffled_proximities_lose_what_the_neighbours_know():
    problem = posed(planted("binary"))
    labels = planted("binary").labels[problem.split.test]
    plain, smoothed, shuffled = (
        np.abs(each - labels).mean() for each in graphs.answers(problem, "proximities", ())
    )
    assert plain < smoothed < shuffled
