"""Check the GNNs on a GPU against the CPU, and time them beside their peers, in under 8 minutes.

Runs in a plain checkout, given torch, NumPy, SciPy, pandas, scikit-learn, numba and
PyTorch Geometric. Exits with 1 if a check fails, and with 2 if there is no GPU to check.
"""

import sys
import time
import warnings
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from pathlib import Path

# The last case may start this late, and still end in time on a slow GPU.
LAST_START_SECONDS = 390


def main() -> int:
    deadline = time.monotonic() + LAST_START_SECONDS
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("--device", default="cuda", help="cuda, cuda:N, or cpu to try this command")
    parser.add_argument("--tiny", action="store_true", help="a few seconds; its times mean little")
    parser.add_argument("--output", type=Path, help="write every time to this TSV file")
    options = parser.parse_args()

    sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "src"))
    import torch
    from speed.gpu_report import FULL, TINY, Course
    from speed.tables import as_table

    from graphdx.core.errors import InputError
    from graphdx.methods.gnn.setup import Setup

    try:
        default = Setup.create(device=options.device)
    except InputError as error:
        print(f"{error}\nNothing was checked or timed.", file=sys.stderr)
        return 2
    on_gpu = default.device.type == "cuda"
    print(f"{default.device_name}; torch {torch.__version__}; Python {sys.version.split()[0]}")
    if on_gpu:
        torch.cuda.set_device(default.device.index or 0)
    # As in a job of the workflow.
    torch.set_num_threads(1)
    warnings.filterwarnings("ignore", "Sparse CSR tensor support is in beta")
    precisions = dict.fromkeys(["float32", default.precision])
    setups = [Setup.create(device=options.device, precision=each) for each in precisions]
    course = Course(setups, TINY if options.tiny else FULL, deadline)
    course.run()
    print(f"\n{course.summary()}" + ("" if on_gpu else " No GPU was used."))
    if options.output:
        as_table(course.rows).to_csv(options.output, sep="\t", index=False)
    return 0 if all(check.passed for check in course.checks) else 1


if __name__ == "__main__":
    sys.exit(main())
