# /// script
# requires-python = ">=3.11,<3.13"
# dependencies = ["deep-forest-py310==0.1.9", "numpy==2.3.5", "scikit-learn==1.5.2"]
#
# [tool.uv]
# build-constraint-dependencies = ["numpy==2.3.5", "scipy==1.17.1"]
# ///
"""Usage: deep_forest.py QUESTIONS ANSWERS. Fits Deep Forest to each file in the first folder.

This runs apart from graphdx, and must keep to what Python 3.9 and deep-forest 0.1.7 offer.
After changing the header: uv lock --script scripts/deep_forest.py
"""

import sys
import time
from pathlib import Path

import numpy as np
from deepforest import CascadeForestClassifier

questions, answers = map(Path, sys.argv[1:])
answers.mkdir(parents=True, exist_ok=True)
for path in sorted(questions.glob("*.npz")):
    start = time.perf_counter()
    with np.load(path) as question:
        # The same cascade grows twice as fast on scikit-learn's trees as on the package's own.
        forest = CascadeForestClassifier(
            backend="sklearn", n_jobs=1, random_state=int(question["seed"]), verbose=0
        )
        forest.fit(question["train"], question["labels"])
        probability = forest.predict_proba(question["held_out"])[:, 1]
    seconds = time.perf_counter() - start
    np.savez(answers / path.name, probability=probability, layers=forest.n_layers_, seconds=seconds)
    print(f"split {path.stem}: {forest.n_layers_} layers", flush=True)
