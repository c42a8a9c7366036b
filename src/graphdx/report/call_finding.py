"""How well the leading model calls single samples, beside calling everybody the same."""

import numpy as np

from graphdx.evaluation.diagnosis import Diagnosis
from graphdx.report.cohort.calls import threshold_rule
from graphdx.report.finding import Finding, quoted, series
from graphdx.report.wording import model_title, number


def calls(diagnosis: Diagnosis) -> Finding:
    best, target = str(diagnosis.best), diagnosis.target
    table = diagnosis.calls[best].measures(diagnosis.seed)
    majority = np.bincount(target.values).argmax()
    if target.task == "binary":
        row, everybody = table.iloc[0], f"a {('control', 'case')[majority]}"
        found = (
            f"a sensitivity of {quoted(row, 'sensitivity')} and a specificity of "
            f"{quoted(row, 'specificity')}."
        )
        if row[["ppv", "npv"]].notna().all():
            found += (
                f" With {target.values.mean():.0%} cases, as here, its positive predictive value "
                f"is {quoted(row, 'ppv')} and its negative one {quoted(row, 'npv')}."
            )
        plain = f"a sensitivity of {majority} and a specificity of {1 - majority}"
    else:
        each = [f"{quoted(row, 'sensitivity')} for {row['class']}" for _, row in table.iterrows()]
        found = (
            f"a sensitivity of {series(each)}, and a mean specificity of "
            f"{number(table['specificity'].mean(), 2)}."
        )
        everybody = target.classes[majority]
        plain = f"a mean sensitivity of {number(1 / len(target.classes), 2)}"
    accuracy = float(np.mean(target.values == majority))
    text = (
        f"At {threshold_rule(diagnosis)}, {model_title(best)} has {found} Calling everybody "
        f"{everybody} would give an accuracy of {number(accuracy, 2)}, with {plain}."
    )
    answer = f"{table['sensitivity'].mean():.0%} and {table['specificity'].mean():.0%}"
    question = "What are the sensitivity and specificity?"
    return Finding(question, answer, "plain", text, f"{diagnosis.dataset}_operating_point")
