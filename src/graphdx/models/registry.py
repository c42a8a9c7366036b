"""The one list of models. It imports none of them, so that planning a run stays quick."""

import re
from dataclasses import replace
from typing import Any

from graphdx.core.errors import InputError
from graphdx.models.spec import ALL_TASKS, ModelSpec, Tasks

_TWO_CLASSES: Tasks = ("binary",)
_CLASSES: Tasks = ("binary", "multiclass")


def _model(title: str, factory: str, tasks: Tasks = ALL_TASKS, **declared: Any) -> ModelSpec:
    return ModelSpec(title, f"graphdx.models.{factory}", tasks=tasks, **declared)


def _network(title: str, architecture: str, method: str = "single", **declared: Any) -> ModelSpec:
    return _model(
        title,
        "networks:Networks",
        _CLASSES if method == "boosting" else ALL_TASKS,
        parameters={"architecture": architecture, "method": method},
        needs=("sample_graph", "network", *(() if method == "single" else ("base_count",))),
        holds_profiles=architecture != "no_graph",
        final_fit="first",  # a second fit would need graphs of its own, and they are slow
        stack_group="",  # a saved stack needs no torch
        **declared,
    )


def _on_feature_graph(title: str, factory: str, tasks: Tasks, **declared: Any) -> ModelSpec:
    parameters = {"graph_source": "default"}
    return _model(
        title,
        factory,
        tasks,
        parameters=parameters,
        needs=("feature_graph",),
        tuned_in_folds=True,
        **declared,
    )


def _control(title: str, factory: str, **declared: Any) -> ModelSpec:
    reason = "A control shows what the features have to beat, and predicts nothing from a table."
    return _model(title, factory, not_saved=reason, stack_group="", **declared)


# The first model here that was run beside its twin decides whether the graph helps.
MODELS = {
    "svm": _model("SVM", "baselines:fit_svm", holds_profiles=True),
    "mlp": _model("MLP", "baselines:fit_mlp"),
    "random_forest": _model(
        "Random forest",
        "forest:fit_random_forest",
        final_fit="first",
        widened_factory="graphdx.models.out_of_bag:fit_forest",
        stack_group="forest",
    ),
    "extra_trees": _model(
        "Extra trees",
        "extra_trees:fit_extra_trees",
        final_fit="first",
        widened_factory="graphdx.models.extra_trees:fit_widened",
        stack_group="extra_trees",
    ),
    "deep_forest": _model(
        "Deep Forest",
        "deep_forest:DeepForest",
        needs=("environment",),
        final_fit="first",
        not_saved="Deep Forest can only be stored as a pickle, which would run code on loading.",
    ),
    "xgboost": _model("XGBoost", "boosted_trees:fit_xgboost"),
    "logistic": _model(
        "Ridge", "logistic:fit_logistic", settled=("penalty",), stack_group="linear"
    ),
    "step_logistic": _model(
        "Step ridge",
        "step_logistic:fit_step_logistic",
        settled=("penalty",),
        stack_group="additive",
    ),
    "rank_logistic": _model("Rank ridge", "rank_logistic:fit_rank_logistic", stack_group="ranks"),
    "no_graph": _network("No graph", "no_graph"),
    "graphsage": _network("GraphSAGE", "graphsage", without_graph=("no_graph",)),
    "bagging_graphsage": _network(
        "Bagging GraphSAGE", "graphsage", "bagging", without_graph=("bagging_no_graph",)
    ),
    "boosting_graphsage": _network(
        "Boosting GraphSAGE", "graphsage", "boosting", without_graph=("boosting_no_graph",)
    ),
    "bagging_no_graph": _network("Bagging, no graph", "no_graph", "bagging"),
    "boosting_no_graph": _network("Boosting, no graph", "no_graph", "boosting"),
    "gcn": _network("GCN", "gcn", without_graph=("no_graph",)),
    "bagging_gcn": _network("Bagging GCN", "gcn", "bagging"),
    "boosting_gcn": _network("Boosting GCN", "gcn", "boosting"),
    "gcda": _on_feature_graph(
        "gCDA", "discriminant:fit_gcda", _CLASSES, without_graph=("gcda-empty", "gcda-shuffled")
    ),
    "gcda_quadratic": _on_feature_graph(
        "Quadratic gCDA", "discriminant:fit_gcda_quadratic", _TWO_CLASSES
    ),
    "rda": _model("RDA", "discriminant:fit_rda", _CLASSES, tuned_in_folds=True),
    "linear_svm": _model("Linear SVM", "linear_svms:fit_linear_svm", _CLASSES, tuned_in_folds=True),
    "lp_svm": _model("LP-SVM", "linear_svms:fit_lp_svm", _TWO_CLASSES, tuned_in_folds=True),
    "nb_svm": _on_feature_graph(
        "NB-SVM", "linear_svms:fit_nb_svm", _TWO_CLASSES, without_graph=("lp_svm",)
    ),
    "panel": _model(
        "Panel", "panel:fit_panel", parameters={"size": 10}, settled=("penalty",), stack_group=""
    ),
    "stack": _model(
        "Stack", "stack:Stacking", needs=("members",), final_fit="first", stack_group=""
    ),
    "with_atlas": _model(
        "With atlas",
        "public.with_atlas:Borrowing",
        _TWO_CLASSES,
        needs=("members", "public"),
        final_fit="first",
        stack_group="",
    ),
    "degree": _control(
        "Node degree alone",
        "degree:DegreeAlone",
        tasks=_TWO_CLASSES,
        needs=("sample_graph",),
        final_fit="first",
    ),
    "depth": _control("Read depth alone", "controls:depth_alone"),
    "site": _control("Site alone", "controls:site_alone"),
    "cohort": _control("Cohort alone", "controls:cohort_alone"),
    "covariates": _control("Covariates alone", "controls:covariates_alone"),
    "covariates_forest": _control("Covariates alone, forest", "controls:covariates_forest"),
    "combined": _model(
        "Covariates and features", "combined:Combination", needs=("covariates",), stack_group=""
    ),
}

GRAPH_SOURCES = {
    "aracne": "ARACNE",
    "ridge_net": "ridge.net",
    "ridge_net_unscaled": "unscaled ridge.net",
    "kegg": "KEGG",
    **{name: name for name in ("taxonomy", "given", "true", "empty", "shuffled")},
}


_SOME_TABLES = re.compile(r"tables-(\d+(?:_\d+)*)")


def table_models(count: int) -> tuple[list[str], list[str], str]:
    """Ridge on each of so many tables alone, on all but each, and on all."""
    places = list(map(str, range(count if count > 1 else 0)))
    others = ("_".join(other for other in places if other != place) for place in places)
    return [f"tables-{each}" for each in places], [f"tables-{each}" for each in others], "logistic"


def model_named(name: str) -> ModelSpec:
    """Look a model up. `gcda-kegg` is `gcda` on the feature graph from the source `kegg`."""
    if some := _SOME_TABLES.fullmatch(name):
        places = sorted(set(map(int, some[1].split("_"))))
        return replace(
            MODELS["logistic"],
            title=f"Ridge on table {' + '.join(str(place + 1) for place in places)}",
            factory="graphdx.models.some_tables:fit_some_tables",
            parameters={"places": places},
            stack_group="",
        )
    base, _, source = name.partition("-")
    if base not in MODELS or (source and "feature_graph" not in MODELS[base].needs):
        raise InputError(
            f"Unknown model {name!r}. Choose from: {', '.join(MODELS)}; or name a scikit-learn "
            "estimator as module:Class."
        )
    model = MODELS[base]
    if not source:
        return model
    if not re.fullmatch("|".join([*GRAPH_SOURCES, r"rewired(100|[1-9]?\d)"]), source):
        known = ", ".join([*GRAPH_SOURCES, "rewired<percent>"])
        raise InputError(f"Unknown graph source in model {name!r}. Choose from: {known}.")
    graph = GRAPH_SOURCES.get(source) or f"{source.removeprefix('rewired')}% rewired"
    return replace(
        model,
        title=f"{model.title} ({graph} graph)",
        parameters={**model.parameters, "graph_source": source},
        without_graph=(),
    )
