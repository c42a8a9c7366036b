"""The GNNs as models. A whole block is trained at once."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any

from graphdx.methods.gnn.predictor import GraphPredictor
from graphdx.methods.gnn.settings import Settings
from graphdx.methods.gnn.setup import Setup
from graphdx.models.contract import Benchmarked, Block, Model
from graphdx.models.network_training import train_candidates, validation_scores
from graphdx.models.problem import Choices, Fitted, HeldOut, Problem
from graphdx.models.sweeps import best_settings


def _recorded(settings: Settings) -> Choices:
    """The settings that this architecture has."""
    choices = asdict(settings)
    architecture = choices.pop("architecture")
    used = {"no_graph": ["layers"], "gcn": ["distance", "perc_val", "layers"]}
    return {name: choices[name] for name in used.get(architecture, choices)}


@dataclass
class Networks(Model):
    architecture: str
    method: str  # single, bagging or boosting
    gnn: Mapping[str, Any]
    train_on: str
    published: Mapping[str, Any]  # the settings of every split; none if each chooses its own
    counts: Sequence[int] = ()  # the ensemble sizes to sweep
    members: int = 0  # the size of every split's ensemble; 0 if each chooses its own

    def _settings(self, block: Block, problem: Problem) -> Settings:
        if self.published:
            return Settings(self.architecture, **self.published)
        return best_settings(self.architecture, block.sweep, problem.split.number)

    def fit(self, block: Block) -> Iterator[Fitted]:
        assert block.graphs
        setup = Setup.for_job(self.gnn, self.train_on, block.gpu)
        self.device, self.precision = setup.device_name, setup.precision
        candidates = [(problem, self._settings(block, problem)) for problem in block.problems]
        largest, fits = max(1, self.members, *self.counts), {}
        trained = train_candidates(candidates, block.graphs, setup, self.method, largest)
        for (problem, settings), ensemble in trained:
            scores = {n: validation_scores(problem, ensemble.probability(n)) for n in self.counts}
            metric = problem.target.metric
            size = self.members or max(scores, key=lambda n: scores[n][metric], default=1)
            fits[problem] = Fitted(
                HeldOut(ensemble.probability(size)[-len(problem.split.held_out) :]),
                _recorded(settings) | ({} if self.method == "single" else {"members": size}),
                [{"sweep": "base_count", "members": n} | scores[n] for n in scores],
            )
        return (fits[problem] for problem, _ in candidates)

    def refit(self, whole: Problem, benchmarked: Benchmarked) -> Fitted:
        """On the CPU, with the value of each setting that the splits chose most often."""
        chosen = [split.choices for split in benchmarked.predictions.splits]
        choices: dict[str, Any] = {
            name: Counter(each[name] for each in chosen).most_common(1)[0][0] for name in chosen[0]
        }
        settings = {
            each.name: choices[each.name] for each in fields(Settings) if each.name in choices
        }
        predictor = GraphPredictor.fit(
            whole.cohort.values,
            whole.labels,
            whole.cohort.samples,
            whole.preprocessing,
            Settings(self.architecture, **settings),
            Setup.create(**self.gnn),
            self.method,
            choices.get("members", 1),
            whole.seed,
            whole.link,
        )
        return Fitted(predictor, choices)
