"""What an external validation shows, and what stands against it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from graphdx.data.readers.names import listing
from graphdx.evaluation.external.scores import ENDS
from graphdx.evaluation.external.validation import Validated
from graphdx.report.finding import Finding, Verdict, series
from graphdx.report.wording import interval, metric_title, model_title, number

_FEW_SUBJECTS = 10
_MOST_MATCHED = 0.8


def _quoted(scores: Mapping[str, Any], name: str) -> str:
    mean, low, high = (scores.get(name + end, np.nan) for end in ENDS)
    return interval(mean, low, high, 2)


def _score(validated: Validated) -> Finding:
    target, scores, own = validated.cohort.target, validated.scores, validated.chosen.own_score
    question, title, metric = "Does it hold in this cohort?", metric_title(target), target.metric
    if np.isnan(scores[metric]):
        text = f"All the samples that were scored have the same outcome, so there is no {title}."
        return Finding(question, "Cannot tell", "plain", text)
    text = f"{title} {_quoted(scores, metric)} in {scores['samples']:,} samples of "
    text += f"{scores['subjects']:,} subjects"
    groups = validated.given.about["grouped_by"]
    text += f" (grouped by {series(groups)})." if groups else "."
    if not np.isnan(own):
        lower = ", which is above this interval" * bool(own > scores[f"{metric}_high"])
        text += f" Its own run's splits gave {number(own, 2)}{lower}."
    if scores["subjects"] < _FEW_SUBJECTS:
        text += " So few subjects say little."
    if scores[f"{metric}_low"] > target.chance:
        return Finding(question, "Above chance", "good", text)
    if scores[f"{metric}_high"] < target.chance:
        hint = " Are the cases named as in training?" * (target.task == "binary")
        return Finding(question, "Below chance", "warning", text + hint)
    return Finding(question, "Not shown", "warning", f"{text} The interval includes chance.")


def _calls(validated: Validated) -> Iterator[Finding]:
    model, scores = validated.chosen.model, validated.scores
    if model.task == "continuous":
        text = (
            f"The mean absolute error is {scores['mae']:.3g}, and predictions are off by "
            f"{scores['bias']:+.3g} on average. Spearman's correlation, which no offset changes, "
            f"is {number(scores['spearman'], 2) or 'undefined'}."
        )
        yield Finding("How far off is it?", f"{scores['mae']:.3g}", "plain", text)
        return
    known = [name for name in ("sensitivity", "specificity") if not np.isnan(scores[name])]
    text = series([f"{name} {_quoted(scores, name)}" for name in known])
    answer = ", ".join(f"{name} {scores[name]:.0%}" for name in known).capitalize()
    if model.task == "binary":
        text = f"At the saved threshold of {float(model.threshold):.3g}: {text}."
    else:
        text = f"At the saved thresholds, as means over the classes: {text}."
    yield Finding("How good are its calls?", answer, "plain", text)
    if model.task == "binary" and len(known) == 2:
        share, mean = scores["cases"] / scores["samples"], scores["mean_probability"]
        text = (
            f"Its mean probability is {mean:.0%}, and {share:.0%} of the samples are cases. The "
            f"Brier score is {scores['brier']:.3f}; giving everyone that share scores "
            f"{share * (1 - share):.3f}, and lower is better."
        )
        useful = scores["brier"] < share * (1 - share)
        question, answer = "Are its probabilities right?", f"{mean:.0%} against {share:.0%}"
        yield Finding(question, answer, "plain" if useful else "warning", text)


def _overlap(validated: Validated) -> Finding:
    question, overlap = "Were any samples in its training?", validated.overlap
    if overlap.checked == "no":
        text = (
            "What recognises training samples stays in the private part of the run that made the "
            "model, which is not here. Any that are in this cohort inflate its scores. Validate in "
            "that run's whole folder, or make sure yourself that the cohorts share nobody."
        )
        return Finding(question, "Not checked", "warning", text)
    partly = " This model recognises only unchanged values." * (overlap.checked != "yes")
    if not overlap.found.any():
        text = "No sample matches a training sample. A visit long before or after may not show."
        return Finding(question, "None found", "plain", text + partly)
    counts, names = Counter(overlap.reasons), validated.given.samples[overlap.found]
    ways = {
        "identical": "with a training sample's values",
        "alike": "far closer to one training subject than strangers are",
        "public": "in a public study that the model borrowed from",
        "same_subject": "from the subject of such a sample",
    }
    kinds = series([f"{counts[key]:,} {way}" for key, way in ways.items() if counts[key]])
    text = f"Left out of every score: {kinds} ({listing(names, 3)}).{partly}"
    if counts["alike"] or counts["public"]:
        text += " Others may have changed too much to be found, and would inflate the scores."
    return Finding(question, f"{len(names):,} left out", "warning", text)


def _borrowed(validated: Validated) -> Iterator[Finding]:
    used, found = validated.chosen.model.public_studies, validated.overlap.public_studies
    if not used:
        return
    count = (validated.overlap.reasons == "public").sum()
    text = f"The model also learned from {series(used, len(used))}. "
    text += f"Samples that match {series(found)} were left out." if found else "No profile matches."
    text += " A person's 16S and shotgun profiles cannot be matched."
    answer, question = f"{count:,} left out", "Is it one of the model's public studies?"
    yield Finding(question, answer if found else "Not found", "warning" if found else "plain", text)


def _shift(validated: Validated) -> Finding:
    question, answers = "Is it like the training data?", validated.answers
    withheld, texts = list(filter(None, validated.withheld)), list(answers.cautions)
    if withheld:
        texts.append(
            f"graphdx predict would withhold {len(withheld):,} of {len(validated.withheld):,} "
            f"samples, which are scored here. The first: {withheld[0]}"
        )
    target, others = validated.cohort.target, validated.scores_without_withheld
    if others and not np.isnan(others[target.metric]):
        texts.append(f"Without them: {metric_title(target)} {_quoted(others, target.metric)}.")
    if answers.refusals:
        text = " ".join(["graphdx predict would refuse this table.", *texts])
        return Finding(question, "Shifted", "warning", text)
    if texts:
        return Finding(question, "In part", "warning" if withheld else "plain", " ".join(texts))
    return Finding(question, "Yes", "good", "It passes every check that graphdx predict makes.")


def _matched(validated: Validated) -> Finding:
    tables = validated.answers.coverage
    text = " ".join(f"{each.table}: " * (len(tables) > 1) + each.text for each in tables)
    found = sum(sum(each.matched.values()) for each in tables)
    shares = [each.of_importance for each in tables if each.of_importance is not None]
    answer = f"{found:,} of {sum(each.features for each in tables):,}"
    low = min(shares, default=1) < _MOST_MATCHED
    return Finding("Which features matched?", answer, "warning" if low else "plain", text)


def validation_verdict(validated: Validated, title: str) -> Verdict:
    score, overlap, scores = _score(validated), _overlap(validated), validated.scores
    target, calls = validated.cohort.target, list(_calls(validated))
    if np.isnan(scores[target.metric]):
        lead = f"The scored samples all have one outcome. {calls[0].text}"
    else:
        quoted = f"{metric_title(target)} {_quoted(scores, target.metric)}"
        lead = f"{model_title(validated.chosen.name)} has {quoted} in this cohort"
        lead += {"Not shown": ", which may be chance.", "Below chance": ", below chance."}.get(
            score.answer, "."
        )
    shared = validated.overlap.found.sum()
    caveats = {
        f"Samples that it shares with training were left out ({shared:,}).": shared,
        "Overlap with training could not be checked.": validated.overlap.checked == "no",
        "The table is unlike the training data.": validated.answers.refusals,
    }
    headline = " ".join([lead, *(text for text, holds in caveats.items() if holds)])
    findings = [
        score,
        *calls,
        overlap,
        *_borrowed(validated),
        _shift(validated),
        _matched(validated),
    ]
    if doubt := validated.chosen.doubt:
        findings.append(Finding("What did its own run find?", "Doubt", "warning", doubt))
    return Verdict(title, headline, findings)
