"""How the samples were split, and the models fitted."""

from collections.abc import Iterator

from graphdx.core.rounds import round_length
from graphdx.evaluation.diagnosis import Diagnosis
from graphdx.evaluation.plan import Plan
from graphdx.models import shortcuts
from graphdx.report.finding import series
from graphdx.report.glossary import MODEL_MEANINGS
from graphdx.report.wording import model_title


def splits(diagnosis: Diagnosis, plan: Plan, is_format_1: bool) -> Iterator[str]:
    cohort, entry = diagnosis.cohort, plan.dataset(diagnosis.dataset)
    count = diagnosis.scores["split"].nunique()
    strata = "class" if cohort.target.classes else "quantiles of the outcome"
    shared = f"{count} split{'s' * (count > 1)}, stratified by {strata} and shared by all models"
    if "cohort" in cohort.factors:
        shared += ", in which the studies were mixed"
    if entry.in_rounds and not is_format_1:
        parts = round_length(cohort.target.strata, cohort.subjects, entry.test)
        fewest, most = count // parts, -(-count // parts)
        times = " or ".join(map(str, sorted({fewest, most})))
        yield (
            f"Performance was estimated by {'repeated ' * (most > 1)}{parts}-fold cross-validation "
            f"over subjects, with {shared}; each sample was tested "
            f"{'once' if times == '1' else f'{times} times'}. Each split tested one fold, "
            f"validated on another and trained on the other {parts - 2}."
        )
        return
    validated = f"{entry.validation:.0%} for validation and " * bool(entry.validation)
    yield (
        f"Performance was estimated by Monte Carlo cross-validation with {shared}. Of the "
        f"subjects, each split held out {validated}{entry.test:.0%} for testing."
    )
    if cohort.redrawing.simulator:
        yield "Each split drew a new simulated cohort."
    if aside := cohort.redrawing.pairs_aside:
        yield f"It first set {aside} paired subjects aside, for inferring feature graphs."


def _described(model: str) -> str:
    meaning = MODEL_MEANINGS.get(model.partition("-")[0])
    return model_title(model) + (f" ({meaning})" if meaning else "")


def _shortcuts(diagnosis: Diagnosis, plan: Plan, scored: list[str]) -> Iterator[str]:
    samples, features = diagnosis.cohort.values.shape
    in_folds = [model_title(each) for each in scored if plan.model(each).tuned_in_folds]
    if in_folds and samples > shortcuts.FEWER_FOLDS_ABOVE:
        yield (
            f"To tune {series(in_folds, len(in_folds))}, inner folds were held out only until "
            f"{shortcuts.ENOUGH_HELD_OUT} samples of each class had been scored."
        )
    if "xgboost" in scored and shortcuts.has_coarse_bins(samples, features):
        yield (
            f"On more than {shortcuts.COARSE_ABOVE_FEATURES:,} features, XGBoost used "
            f"{shortcuts.COARSE_BINS} bins for each."
        )


def models(diagnosis: Diagnosis, plan: Plan, is_format_1: bool) -> Iterator[str]:
    scored = [each for each in plan.models if each in set(diagnosis.ranking["model"])]
    listed = series(list(map(_described, scored)), len(scored))
    yield f"The model{'s were' if len(scored) > 1 else ' was'} {listed}."
    entry = plan.dataset(diagnosis.dataset)
    where = "on the validation samples or " * bool(entry.validation)
    yield (
        f"Hyperparameters were fixed in advance, or chosen within each split {where}by inner "
        "cross-validation; test samples had no part in any choice."
    )
    if not is_format_1:
        yield from _shortcuts(diagnosis, plan, scored)
    if entry.widened and not is_format_1:
        specs = {model_title(each): plan.model(each) for each in scored}
        alone = [
            title
            for title, spec in specs.items()
            if spec.final_fit == "first" and not (spec.widened_factory or "members" in spec.needs)
        ]
        if len(alone) < len(specs):
            but = f", except for {series(alone, len(alone))}" if alone else ""
            yield f"The fit that predicted the test samples used the validation samples too{but}."
    if "panel" in scored:
        size = plan.model("panel").parameters["size"]
        yield f"The panel's features, {size} at most, were selected anew within each split."
