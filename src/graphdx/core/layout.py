"""Where a run keeps its files. The fields in braces are the rules' wildcards."""

from dataclasses import dataclass

# Raised whenever a change would stop an earlier release's results from being read as they are.
RESULTS_FORMAT = 1

DOWNLOADS = "work/downloads/{dataset}.json"
ENVIRONMENT = "work/deep_forest/environment.done"
COHORT = "work/cohorts/{dataset}.npz"
SPLITS = "work/splits/{dataset}/{scheme}/{block}.tsv"
RANKS = "work/distances/{dataset}.npz"
GRAPHS = "work/graphs/{dataset}/{protocol}/{block}.npz"
SWEEP = "work/sweeps/{dataset}/{protocol}/{block}.tsv"
PREDICTIONS = "work/predictions/{dataset}/{protocol}/{model}/{block}.json"
PERMUTATIONS = "work/diagnostics/{dataset}/permutations.tsv"
CONFOUNDERS = "work/diagnostics/{dataset}/confounders.tsv"
IMPORTANCE = "work/diagnostics/{dataset}/importance.tsv"
PANEL = "work/diagnostics/{dataset}/panel.tsv"
STUDY_MATRIX = "work/diagnostics/{dataset}/study_matrix.tsv"
STUDY_EFFECTS = "work/diagnostics/{dataset}/study_effects.tsv"
GCDA_WEIGHTS = "work/diagnostics/{dataset}/gcda_weights.tsv"
PUBLIC_SCORE = "work/public/{dataset}/score.npz"
PUBLIC_ABOUT = "work/public/{dataset}/about.json"
PUBLIC_AUCS = "work/public/{dataset}/aucs.tsv"
PUBLIC_EFFECTS = "work/public/{dataset}/effects.tsv"
MANIFEST = "work/report/{study}.json"
BLANK_MODEL = "work/blank_models/{dataset}.npz"
PRIVATE_MODEL = "work/models/{dataset}/{model}.npz"
VERSIONS = "work/versions/{file}.json"  # of the libraries that made a file

SAVED_MODEL = "models/{dataset}/{model}.npz"
ALL_FEATURES = "tables/{dataset}_all_features.tsv"
ALL_STUDY_EFFECTS = "tables/{dataset}_all_study_effects.tsv"
ALL_WEIGHTS = "tables/{dataset}_all_gcda_weights.tsv"
ALL_PUBLIC_AUCS = "tables/{dataset}_all_public_aucs.tsv"
ALL_KNOWN_FEATURES = "tables/{dataset}_all_known_features.tsv"
REPORT = {
    "page": "report.html",
    "verdict": "verdict.txt",
    "methods": "methods.txt",
    "answers": "verdict.json",
    "record": "provenance.json",
}
SCORES = "scores.tsv"
HELD_OUT = "predictions.tsv"
# Of the target `scores`: apart, so that they never stand beside another run's report.
SCORES_ALONE = "scores"
SUMMARY = "summary.tsv"
VALIDATIONS = "validation"
VALIDATION_SCORES = "validation.json"
# In the folder of one external validation.
VALIDATION_FILES = (
    REPORT["page"],
    VALIDATION_SCORES,
    HELD_OUT,
    *(f"figures/curves.{suffix}" for suffix in ("png", "pdf")),
    *(
        f"tables/{name}.{suffix}"
        for name in ("scores", "curves", "matched")
        for suffix in ("tsv", "md", "tex")
    ),
)
# What the `score` rule gathers from every run, the studies' too, and `Results` reads.
GATHERED = {
    name: f"work/gathered/{name}.tsv"
    for name in ("scores", "predictions", "choices", "sweeps", "stages", "declined", "devices")
}

# In the folder of `graphdx run`: Snakemake's own, the finished run's private files, and the
# results that a later run moved aside.
WORK = "graphdx-work"
PRIVATE_COPIES = f"{WORK}/private"
EARLIER = "earlier"


@dataclass(frozen=True)
class Layout:
    folder: str

    def __call__(self, pattern: str, **wildcards: str) -> str:
        """The path of one file or, given no wildcards, the pattern for a rule."""
        relative = pattern.format(**wildcards) if wildcards else pattern
        return relative if self.folder == "." else f"{self.folder.rstrip('/')}/{relative}"

    def log(self, name: str) -> str:
        return self(f"logs/{name}.log")

    def benchmark(self, name: str) -> str:
        return self(f"benchmarks/{name}.tsv")
