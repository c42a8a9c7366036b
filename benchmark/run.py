"""Time graphdx beside its peers. docs/performance.md says how."""

from argparse import ArgumentParser

from speed.page import record
from speed.results import SECTIONS, SELECTIVE, measured

if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--sections", nargs="+", choices=SECTIONS, help="default: all")
    add("--matching", metavar="REGEX", help='only these cases, such as "GCN, crc, .*vmap"')
    add("--record", action="store_true", help="into docs/speed.tsv and docs/performance.md")
    options = parser.parse_args()
    allowed = SELECTIVE if options.matching else SECTIONS
    if not set(options.sections or ()) <= set(allowed):
        parser.error(f"--matching picks only among {' and '.join(SELECTIVE)}")
    picking = {"matching": options.matching} if options.matching else {}
    for section in options.sections or allowed:
        table = measured([section], **picking)
        if options.record and len(table):
            record(table, "case" if picking else "section")
