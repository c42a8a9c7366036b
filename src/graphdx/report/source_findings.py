"""Where does the signal come from: a confounder, or the covariates?"""

from typing import Any

import pandas as pd

from graphdx.data.catalogue import catalogue
from graphdx.evaluation.adjustment import CLEAR
from graphdx.evaluation.comparison import differences
from graphdx.evaluation.diagnosis import Diagnosis
from graphdx.evaluation.statistics import SIGNIFICANCE, select, summarise
from graphdx.report.finding import Finding, p_is, quoted, series
from graphdx.report.wording import metric_title, number

_DESCRIBED = 4


def _about_confounder(row: Any) -> str:
    goes = f"The label goes with {row.factor} (adjusted {p_is(row.p_holm)})"
    if row.survives:
        left = number(row.partial_correlation, 2)
        if row.z_label >= CLEAR:
            survives = f"the signal survives (partial correlation {left})"
            return f"{goes}, but with that held fixed {survives}."
        return f"{goes}, but the scores follow the label, of which that may be a consequence."
    if row.exact:
        return f"{goes} so closely that the two cannot be told apart."
    return f"{goes}, and with that held fixed no signal is shown."


def confounding(diagnosis: Diagnosis) -> Finding:
    question, evidence = "Is the signal a confounder?", f"{diagnosis.dataset}_confounders"
    table = diagnosis.confounders
    groups = [*diagnosis.too_few, *diagnosis.not_grouped]
    if table.empty and not groups:
        text = "The sheet has no column to check, and the table does not show read depth."
        return Finding(question, "Not tested", "plain", text, evidence)
    table = table[~table["factor"].isin(groups)]
    flagged, cleared = select(table, confounder=True), select(table, confounder=False)
    restating = select(flagged, exact=True, survives=True)
    others = flagged.drop(restating.index).sort_values("survives", kind="stable")
    sentences = (
        [f"The label goes with {series(groups)}, whose samples are alike."] if groups else []
    )
    sentences += map(_about_confounder, others.head(_DESCRIBED).itertuples())
    if further := others["factor"][_DESCRIBED:].tolist():
        sentences.append(f"It also goes with {series(further)}.")
    if len(restating):
        sentences.append(
            f"The label matches {series(restating['factor'].tolist())}. Such a column may be the "
            "label under another name, or a batch. If it is a batch, give it with --site: the "
            "label cannot then be told from it."
        )
    found = bool(sentences)
    if len(cleared):
        sentences.append(f"Checked and not flagged: {series(cleared['factor'].tolist())}.")
    if not found:
        text = f"{sentences[0]} What the sheet does not record is untested."
        return Finding(question, "None found", "good", text, evidence)
    answer = "Confounded, yet it survives" if len(others) else "Only if that is a batch"
    answer = "It may be" if diagnosis.unexcluded else answer
    return Finding(question, answer, "warning", " ".join(sentences), evidence)


def _use_combined(diagnosis: Diagnosis) -> str:
    if not diagnosis.best or diagnosis.best == "combined":
        return ""
    lead = differences(diagnosis.scores, [("combined", diagnosis.best)]).iloc[0]
    if not (lead.difference > 0 and lead.p <= SIGNIFICANCE):
        return ""
    return (
        f" That is {quoted(lead, 'difference', signed=True)} ahead of the best model of the "
        "features alone, so for new samples use the two together: graphdx predict RESULTS TABLE "
        "--model combined --samples SHEET."
    ) + " List the dataset under studies.saved_models to have it saved." * (
        diagnosis.dataset in catalogue()
    )


def _rival(diagnosis: Diagnosis) -> tuple[str, pd.DataFrame]:
    """The better model of the covariates alone, and every model's score."""
    metric = diagnosis.target.metric
    means = summarise(diagnosis.scores, [metric], ["model"]).set_index("model")
    return str(means[metric].reindex(["covariates", "covariates_forest"]).idxmax()), means


def _features_add(diagnosis: Diagnosis, gain: Any, means: pd.DataFrame) -> bool:
    """Noise can beat covariates that fell below chance, so chance must be beaten too."""
    predicts = means[f"{diagnosis.target.metric}_low"]["combined"] > diagnosis.target.chance
    return bool(predicts and gain.p <= SIGNIFICANCE and gain.difference > 0)


def covariates_suffice(diagnosis: Diagnosis) -> str:
    """A sentence for the headline, unless the features alone are shown to do better."""
    target, (rival, means) = diagnosis.target, _rival(diagnosis)
    if not diagnosis.best:
        return ""
    pairs = [(rival, diagnosis.best), ("combined", rival)]
    lead, gain = differences(diagnosis.scores, pairs).itertuples()
    row, clear = means.loc[rival], lead.p <= SIGNIFICANCE
    names = list(diagnosis.cohort.covariates)
    does, is_ = ("does", "is") if len(names) == 1 else ("do", "are")
    if lead.difference >= 0:
        how = f"{does} better" if clear else f"{does} as well"
    elif not clear and row[f"{target.metric}_low"] > target.chance:
        how = f"{is_} not shown to do worse"
    else:
        return ""
    adds = ", though the features add to that" * _features_add(diagnosis, gain, means)
    return f" Without the features, {series(names)} {how}, at {quoted(row, target.metric)}{adds}."


def covariates(diagnosis: Diagnosis) -> Finding:
    metric, title = diagnosis.target.metric, metric_title(diagnosis.target)
    rival, means = _rival(diagnosis)
    gain = differences(diagnosis.scores, [("combined", rival)]).iloc[0]
    adds = _features_add(diagnosis, gain, means)
    below = means[metric][rival] < diagnosis.target.chance
    change = "" if below else f", a change of {quoted(gain, 'difference', signed=True)}"
    return Finding(
        "Do the features add to the covariates?",
        "Yes" if adds else "No gain shown",
        "good" if adds else "plain",
        f"From {series(list(diagnosis.cohort.covariates))} alone, the {title} is "
        f"{quoted(means.loc[rival], metric)}{', no better than chance' * bool(below)}. With the "
        f"features it is {quoted(means.loc['combined'], metric)}{change}."
        f"{_use_combined(diagnosis)}",
        f"{diagnosis.dataset}_controls",
    )
