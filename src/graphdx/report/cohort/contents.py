"""The names of a cohort's figures and tables. Light, since the Snakefile asks."""

FIGURES = (
    "permutation",
    "ranking",
    "curves",
    "decision",
    "md_graph",
    "controls",
    "transfer",
    "importance",
    "abundance",
)
TABLES = (
    "graph_effect",
    "confounders",
    "classes",
    "confusion",
    "operating_point",
    "data_types",
    "gcda_weights",
)
# Only in a run that has a panel.
PANEL_FIGURES, PANEL_TABLES = ("panel_sizes",), ("panel",)
# Only for a cohort of several studies.
STUDY_FIGURES = ("study_matrix", "study_effects")
# Only for a cohort that names its disease.
PUBLIC_FIGURES = ("replication", "known_features")
PUBLIC_TABLES = ("other_diseases", "public_studies")
