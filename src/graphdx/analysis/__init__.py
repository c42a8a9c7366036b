"""Why a cohort can be predicted, and whether it truly can: tests, importance, confounders."""
