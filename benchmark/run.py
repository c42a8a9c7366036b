"""Time graphdx beside its peers. docs/performance.md says how."""

from argparse import ArgumentParser

from speed.results import SECTIONS, measured

if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--sections", nargs="+", choices=SECTIONS, default=SECTIONS)
    parser.add_argument("--matching", help='only these GNN rows, such as "GCN, crc, .*vmap"')
    options = parser.parse_args()
    if options.matching:
        measured(["gnn"], matching=options.matching)
    else:
        measured(options.sections)
