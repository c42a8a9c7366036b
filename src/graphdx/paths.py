"""Where the workflow's own files are."""

from pathlib import Path

PACKAGE = Path(__file__).parent
# A wheel carries the workflow inside the package; a checkout has it at the top.
ROOT = PACKAGE / "bundle" if (PACKAGE / "bundle").is_dir() else PACKAGE.parents[1]
RESOURCES = ROOT / "resources"
