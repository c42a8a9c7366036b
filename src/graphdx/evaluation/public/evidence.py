"""Scores from a cohort to the public studies and back, and what they show of its features."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from graphdx.core.arrays import Floats, Ints, Texts
from graphdx.core.cohort import Cohort
from graphdx.core.target import Target
from graphdx.data.public.studies import Atlas, Study
from graphdx.evaluation.public.pooling import AUC, IN_STUDY, pooled
from graphdx.evaluation.public.shared_taxa import SharedTaxa
from graphdx.evaluation.resampling import score_interval
from graphdx.evaluation.study_effects import FEWEST_SAMPLES
from graphdx.models.public.learning import Ranked, learn_score, subject_weights
from graphdx.prediction.soft_ranks import ranked

AUC_COLUMNS = ["disease", "study", "technology", "cases", "controls", *AUC]
FEATURE_COLUMNS = ["feature", "public_taxon", "pooled", "pooled_low", "pooled_high", "pooled_p"]
# The share of samples that must have a taxon for a score to use it.
RAREST = 0.02
_RAREST_IN_ATLAS = 0.003


def auc_row(labels: Ints, scores: Floats, subjects: Texts, seed: int) -> dict[str, Any]:
    auc = score_interval(Target(labels), scores, subjects, seed)
    counts = {"cases": int(labels.sum()), "controls": int((1 - labels).sum())}
    return counts | dict(zip(AUC, auc, strict=True))


def taxon_ranks(source: Study | SharedTaxa, taxa: Ints) -> Floats:
    """Only these are made dense: the vocabulary is far larger."""
    return ranked(source.shares[:, taxa].toarray())


def own_model_on(
    studies: Sequence[tuple[str, Study]],
    cohort: Cohort,
    shared: SharedTaxa,
    atlas: Atlas,
    seed: int,
) -> pd.DataFrame:
    """A row per disease and study. The cohort's saved models take its own features and scale, so
    one is fitted to the taxa that it shares: to its genera alone, for the 16S studies."""
    usable = ((shared.shares > 0).mean(axis=0) >= RAREST) & (atlas.prevalence > _RAREST_IN_ATLAS)
    weights, scores = subject_weights(cohort.subjects), {}

    def rows() -> Iterator[dict[str, Any]]:
        for disease, study in studies:
            taxa = np.flatnonzero(usable & (study.has_species | ~atlas.vocabulary.is_species))
            if len(taxa) not in scores:
                own = Ranked(taxon_ranks(shared, taxa), cohort.labels, weights)
                scores[len(taxa)] = learn_score([own], shared.view.of_taxa(taxa), seed)
            predicted = scores[len(taxa)].of_ranks(taxon_ranks(study, taxa))
            about = disease, study.name, study.entries[0].technology
            named = dict(zip(AUC_COLUMNS, about, strict=False))
            yield named | auc_row(study.labels, predicted, study.subjects, seed)

    return pd.DataFrame(rows(), columns=AUC_COLUMNS)


def _taxon_effects(studies: Sequence[Study], taxa: Ints) -> tuple[Floats, Floats]:
    """(studies, taxa) twice each taxon's AUC less one, or NaN where a study hardly has it, and
    (studies, 1) the variances. These ignore ties, or a study would weigh most for the taxa that it
    detects least."""
    effects, variances = [], []
    for study in studies:
        shares, cases = study.shares[:, taxa].toarray(), study.labels == 1
        ranks = pd.DataFrame(shares).rank().to_numpy()  # exact: soft ranks would give no AUC
        effect = 2 * (ranks[cases].mean(axis=0) - ranks[~cases].mean(axis=0)) / len(cases)
        effects.append(np.where((shares > 0).sum(axis=0) >= FEWEST_SAMPLES, effect, np.nan))
        ill, well = (len(set(study.subjects[side])) for side in (cases, ~cases))
        variances.append([(ill + well + 1) / (3 * ill * well)])
    return np.array(effects), np.array(variances)


def feature_effects(studies: Sequence[Study], shared: SharedTaxa, atlas: Atlas) -> pd.DataFrame:
    """A row per feature that some study has. An OTU is judged by its genus, and so is a species
    if no study has species. One of SILVA's groups is judged by its species, if any study has."""
    members, vocabulary = shared.view.members.tocoo(), atlas.vocabulary
    is_species = vocabulary.is_species[members.col]
    have_species = any(study.has_species for study in studies)
    chosen = is_species == (is_species.any() and have_species)
    features, taxa = (each[chosen] for each in members.coords)
    heads, abundance = shared.heads[features], shared.abundance[features]
    taxa, place = np.unique(np.where((heads >= 0) & have_species, heads, taxa), return_inverse=True)
    effects, variances = _taxon_effects(studies, taxa)
    mean = pooled(effects, variances)
    columns = vocabulary.names[taxa], mean.mean, *np.clip(mean.ends, -1, 1), mean.p
    table = pd.DataFrame(dict(zip(FEATURE_COLUMNS[1:], columns, strict=True)))
    table = table.join(pd.DataFrame(effects.T, columns=[IN_STUDY + each.name for each in studies]))
    table = table.iloc[place]
    table.insert(0, "feature", shared.features[features])
    whole = np.bincount(place, abundance)[place]
    table.insert(2, "share_of_taxon", abundance / np.where(whole > 0, whole, 1))
    return table.dropna(subset="pooled").reset_index(drop=True)
