"""What `--disease` adds to a dataset's entry in verdict.json."""

from typing import Any

from graphdx.evaluation.public.conclusions import KNOWN, OPPOSITE, Conclusions
from graphdx.evaluation.public.pooling import AUC
from graphdx.evaluation.statistics import select
from graphdx.report.public.findings import specificity


def public_record(found: Conclusions) -> dict[str, Any]:
    about = found.about
    record = {
        "disease": about["disease"],
        "public_studies_declined": about["declined"] or None,
        "public_studies_used": about["used"],
        "public_studies_left_out": about["left_out"],
        "public_studies_recognised": about["recognised"] or {},
    }
    if about["declined"]:
        return record
    record["replication"] = {
        "answer": found.replication.name.lower(),
        "public_model_on_cohort": dict(zip(AUC, found.on_cohort, strict=True)),
        "cohort_model_on_public": dict(zip(AUC, found.on_public, strict=True)),
        "by_study": found.studies.set_index("study")[AUC].to_dict("index"),
    }
    if len(found.shares):
        record["public_share"] = float(found.shares.mean())
    if not found.diagnosis.has_signal:
        return record
    others = found.by_disease[1:].set_index("disease")
    return record | {
        "disease_specificity": {
            "answer": specificity(found).answer.partition(",")[0].lower().replace(" ", "_"),
            "also_scored": others.index[others["scored"]].tolist(),
            "by_disease": others[AUC].to_dict("index"),
        },
        "known_features": select(found.features, status=KNOWN)["feature"].tolist(),
        "opposite_features": select(found.features, status=OPPOSITE)["feature"].tolist(),
    }
