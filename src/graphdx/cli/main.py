"""The command line. A command's module is imported only when it runs, so help is instant."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Any

from graphdx.cli.command_parser import CommandParser
from graphdx.core.collecting import collect_rarely
from graphdx.core.errors import InputError

_FILES: dict[str, Any] = {"metavar": "FILE", "nargs": "+", "action": "extend"}
_TABLE_HELP = "text, xlsx, BIOM, .qza, .rds, GCT, a GEO series matrix, or a profiler's table"


def _names(text: str) -> list[str]:
    return list(dict.fromkeys(name.strip() for name in text.split(",") if name.strip()))


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _share(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < 1:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number between 0 and 1, such as 0.9")


def _add_label_options(add: Callable[..., object]) -> None:
    add("--label", metavar="COLUMN", help="the column with the diagnosis")
    for name, text in (
        ("--case", "the labels of the cases"),
        ("--control", "the labels of the controls (default: all others)"),
        ("--classes", "three or more labels to tell apart, in place of --case"),
    ):
        add(name, metavar="VALUE", nargs="+", action="extend", help=text)
    add("--continuous", action="store_true", help="the label is a number to predict")
    add("--also", metavar="NAME=FILE", action="append", help="a further table of the samples")
    add("--group", metavar="COLUMN", help="the subject, whose samples are never split up")


def _add_cohort_options(parser: argparse.ArgumentParser) -> None:
    """One option for each field of `readers.entry.Entry` but the table."""
    add = parser.add_argument_group("your cohort").add_argument
    add("--samples", **_FILES, help="the sample sheet or CLS file, or one for each table")
    _add_label_options(add)
    add("--cohort", metavar="COLUMN", help="the study; adds leave-one-cohort-out")
    add("--site", metavar="COLUMN", help="a site or batch, to test as a confounder")
    add("--covariates", metavar="A,B", type=_names, help="columns to compare with")
    kinds = ["abundance", "expression", "gene_counts", "intensity"]
    add("--kind", choices=kinds, help="what the values are")
    add("--rank", help="the rank to take or sum to (default of a nested table: species)")
    add("--worksheet", metavar="NAME", help="the table's worksheet, if a workbook has several")
    add("--taxonomy", **_FILES, help="lineages, from QIIME 2, mothur or DADA2")
    add("--graph", metavar="FILE", help="a network for gCDA: an edge list, STRING, SIF or KGML")
    add("--graph-score", metavar="N", type=float, help="an edge's least score (STRING: 400)")
    add("--graph-names", metavar="FILE", help="its IDs' names, such as STRING's info or aliases")


def _add_model_options(add: Callable[..., object]) -> None:
    add("results", metavar="RESULTS_DIR", type=Path, help="the folder of a finished run")
    add("table", metavar="TABLE", help=_TABLE_HELP)
    add("--model", metavar="NAME", help="default: stack, else the model with the best score")
    add("--dataset", metavar="NAME", help="needed if the run saved models of several")
    add("--taxonomy", metavar="FILE", help="lineages, to sum OTUs or ASVs to the model's rank")
    add("--explain", action="store_true", help="add the features that moved each answer")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="graphdx",
        description="Can the disease be predicted from your cohort, and does a graph help? "
        "For research, not diagnosis.",
    )
    parser.add_argument("--version", action="version", version=f"graphdx {version('graphdx')}")
    commands = parser.add_subparsers(dest="command", required=True, parser_class=CommandParser)

    inspect = commands.add_parser("inspect", help="check a table and show how it is read")
    inspect.add_tables(f"{_TABLE_HELP}; one for each study")
    inspect.add_argument("--json", action="store_true", help="print JSON")
    _add_cohort_options(inspect)

    run = commands.add_parser("run", help="compare the models and write a report")
    run.add_tables(f"{_TABLE_HELP}; one for each study (default: a simulated demo)")
    add = run.add_argument
    add("--title", metavar="TEXT", help="the study's name in the report (default: the table's)")
    add("--models", metavar="A,B", type=_names, help="the models to compare")
    add("--splits", metavar="N", type=_count, help="the number of train and test splits")
    add("--specificity", metavar="S", type=_share, help="set the threshold for this, such as 0.9")
    add("--panel", metavar="N", type=_count, help="also choose and score a panel of N features")
    add("--scores-only", action="store_true", help="no report, no checks and no saved models")
    add("--device", choices=["cpu", "cuda"], help="where the networks train (default: cpu)")
    add("--disease", metavar="NAME", help="compare with its public studies; see `graphdx atlas`")
    text = "public studies that have your participants, beside those that are recognised"
    add("--leave-out", metavar="STUDY", nargs="+", action="extend", help=text)
    add("--cores", metavar="N", type=_count, help="jobs at a time (default: one per core)")
    add("--out", metavar="DIR", type=Path, help="default: results/cohort, or results/demo")
    _add_cohort_options(run)

    predict = commands.add_parser("predict", help="apply a run's saved model to new samples")
    add = predict.add_argument
    _add_model_options(add)
    add("--also", metavar="NAME=FILE", action="append", help="each further table of the model")
    add("--samples", metavar="FILE", help="a sheet with the covariates, for --model combined")
    add("--force", action="store_true", help="answer samples that are unlike the training samples")
    add("--top", metavar="N", type=_count, help="how many features --explain names (default: 5)")

    validate = commands.add_parser("validate", help="score a saved model on an external cohort")
    add = validate.add_argument
    _add_model_options(add)
    add("--samples", metavar="FILE", help="the sample sheet, unless the table has the labels")
    _add_label_options(add)
    add("--worksheet", metavar="NAME", help="the table's worksheet, if a workbook has several")
    add("--out", metavar="DIR", type=Path, help="default: a new folder in RESULTS_DIR/validation")
    add("--json", action="store_true", help="print the scores as JSON")

    atlas = commands.add_parser("atlas", help="list the public cohorts, or write one as files")
    add = atlas.add_argument
    add("disease", metavar="DISEASE", nargs="*", help="only its cohorts, with their citations")
    add("--json", action="store_true", help="print JSON")
    add("--write", metavar="COHORT", help="download it, and write table.tsv and samples.tsv")
    add("--out", metavar="DIR", type=Path, help="where to write them (default: the cohort's name)")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(argv)
    collect_rarely()
    # Or each of its idle threads, one to a core, spins for a tenth of a second.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    try:
        return import_module(f"graphdx.cli.{options.command}").command(options)
    except BrokenPipeError:  # as after `| head`; Python would complain again on flushing
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (InputError, OSError) as error:
        print(f"graphdx: {error}", file=sys.stderr)
        return 2
    except MemoryError:
        print("graphdx: out of memory. Filter rare features, or allow more.", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("graphdx: interrupted.", file=sys.stderr)
        return 130
