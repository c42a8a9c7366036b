"""What `--disease` adds to the verdict. docs/public-studies.md states the rules."""

from graphdx.evaluation.comparison import CHANCE
from graphdx.evaluation.public.conclusions import (
    MODEL,
    Conclusions,
    Replication,
)
from graphdx.evaluation.statistics import SIGNIFICANCE, select
from graphdx.report.finding import Finding, Tone, p_is, quoted, series
from graphdx.report.public.known import known_features
from graphdx.report.public.sources import counted, disease_name, left_out
from graphdx.report.wording import interval, model_title

_REPLICATES = "Does it replicate in public studies?"
_TONES: dict[Replication, Tone] = {
    Replication.YES: "good",
    Replication.OTHER_DISEASE: "warning",
    Replication.REVERSED: "warning",
}
_REPLICATION = {
    Replication.YES: ("Yes", "Both are above chance."),
    Replication.WEAKLY: ("Weakly", "Both are above chance, but one only a little."),
    Replication.ONE_WAY: ("One way only", "Only the first is clearly above chance."),
    Replication.OTHER_DISEASE: (
        "Not specifically",
        "But it scores clearly higher for {others}. Some diseases are simply easier to tell; it "
        "may also have learned a mark of illness in general, or --disease may be the wrong one.",
    ),
    Replication.NOT_SHOWN: (
        "Not shown",
        "That shows no replication, which takes both; a small cohort or another protocol can hide "
        "one.",
    ),
    Replication.REVERSED: (
        "No, reversed",
        "The cases here resemble the public controls. Check that --case names the patients, and "
        "that --disease is the right one.",
    ),
}


def _alike(found: Conclusions) -> list[str]:
    """The other diseases that the cohort's model scores as well, for all that can be told."""
    rows = select(found.by_disease, scored=True, lower=False)
    return list(map(disease_name, rows["disease"]))


def replication(found: Conclusions) -> Finding:
    studies, (answer, sequel) = found.studies, _REPLICATION[found.replication]
    above, size = (
        (studies["auc_low"] > CHANCE).sum(),
        (studies["cases"] + studies["controls"]).sum(),
    )
    higher = list(map(disease_name, select(found.by_disease, higher=True)["disease"]))
    sequel = sequel.format(others=series(higher or [""], 3))
    outward = f"{interval(*found.on_public, 2)} there"
    if len(studies) > 1:
        outward += f", pooled, and is clearly above chance in {above} of the {len(studies)}"
    text = (
        f"A model of {counted(len(studies), 'public study', 'public studies')} of "
        f"{disease_name(found.about['disease'])} ({size:,} samples of human stool) has an AUC of "
        f"{interval(*found.on_cohort, 2)} in this cohort. One fitted to this cohort's shared taxa "
        f"has {outward}. {sequel}"
    )
    agrees = found.replication in (Replication.YES, Replication.WEAKLY, Replication.ONE_WAY)
    if agrees and _alike(found):
        text += " What they share may be a mark of illness in general."
    if agrees and found.diagnosis.unexcluded:
        text += f" Here, {series(found.diagnosis.unexcluded)} may still account for it."
    tone, evidence = (
        _TONES.get(found.replication, "plain"),
        f"{found.diagnosis.dataset}_replication",
    )
    return Finding(_REPLICATES, answer, tone, text, evidence)


def specificity(found: Conclusions) -> Finding:
    named, others = found.by_disease.iloc[0], found.by_disease[1:]
    scored, tested = select(others, scored=True), counted(len(others), "other disease")
    text = f"Of {tested}, none is clearly told from its own controls by this cohort's model."
    if len(scored):
        each = [f"{quoted(row)} for {disease_name(row.disease)}" for row in scored.itertuples()]
        text = (
            f"Of {tested}, this cohort's model also tells {len(scored)} from their controls, with "
            f"a pooled AUC of {series(each, 4)}."
        )
    text += f" For {disease_name(named['disease'])} it has {quoted(named)}."
    tone: Tone
    if _alike(found):
        answer, tone = "No", "warning"
    elif not (named["auc_low"] > CHANCE and len(others)):
        answer, tone = "Cannot tell", "plain"
    elif len(scored):
        answer, tone, text = "In part", "plain", f"{text} That is clearly higher."
    elif (open_ := (~others["lower"]).sum()) > 0:
        answer, tone = "No other shown", "plain"
        text += f" For {open_} of the others, the studies cannot show the score to be lower."
    else:
        answer, tone = "Yes, among these", "good"
    evidence = f"{found.diagnosis.dataset}_other_diseases"
    return Finding("Is it specific to the disease?", answer, tone, text, evidence)


def borrowing(found: Conclusions) -> Finding:
    gain, shares = found.gain, found.shares
    none = f", and nothing in {(shares == 0).sum()} of {len(shares)} splits" * (not shares.all())
    text = (
        f"{model_title(MODEL)} took {shares.mean():.0%} of its answer from the public studies, on "
        f"average{none}. It differs from “{model_title(gain.against)}” by "
        f"{quoted(gain, 'difference', signed=True)} in AUC"
    )
    text += f", {p_is(gain.p)}." if len(shares) > 1 else "."
    answer = "No gain shown"
    tone: Tone = "plain"
    if not shares.any():
        answer, text = "Nothing borrowed", "No split's own samples bore the public studies out."
    elif gain.p <= SIGNIFICANCE:
        answer, tone = ("Yes", "good") if gain.difference > 0 else ("No, it hurts", "warning")
    evidence = f"{found.diagnosis.dataset}_ranking"
    return Finding("Does borrowing from them help?", answer, tone, text, evidence)


def public_findings(found: Conclusions) -> list[Finding]:
    """Without a signal, the cohort's model and its leading features are noise."""
    if reason := found.about["declined"]:
        declined = Finding(_REPLICATES, "Not tested", "plain", reason)
        return [declined, *([] if found.about["recognised"] is None else [left_out(found)])]
    signal = found.diagnosis.has_signal
    asked = {
        replication: True,
        specificity: signal,
        known_features: signal,
        borrowing: found.gain is not None,
        left_out: True,
    }
    return [answer(found) for answer, applies in asked.items() if applies]


def public_headline(found: Conclusions) -> str:
    if found.about["declined"] or found.replication is not Replication.REVERSED:
        return ""
    return f" Public studies of {disease_name(found.about['disease'])} point the opposite way."
