import numpy as np
import pytest
from scipy.stats import rankdata

from graphdx.core.table import Table
from graphdx.data.public.studies import taxa_of
from graphdx.data.public.vocabulary import Vocabulary
from graphdx.data.taxa.lineages import parse
from graphdx.evaluation.public.pooling import pooled
from graphdx.prediction.soft_ranks import ranked

KNOWN = [
    "g__Bacteroides;s__Bacteroides_vulgatus",
    "g__Blautia;s__Ruminococcus_gnavus",
    "g__Escherichia;s__Escherichia_coli",
    "g__Faecalibacterium;s__Faecalibacterium_prausnitzii",
    "g__Prevotella;s__Prevotella_copri",
    "f__Lachnospiraceae;g__Lachnospiraceae_unclassified;s__Eubacterium_rectale",
    "g__Clostridium",
]
VOCABULARY = Vocabulary.of(map(parse, KNOWN))
SILVA = "Bacteria;Firmicutes;Clostridia;Lachnospirales;Lachnospiraceae;"


def matched(name, lineage=None):
    annotations = {"lineage": np.array([lineage])} if lineage else {}
    table = Table("abundance", np.ones((1, 1)), np.array([name]), annotations)
    return VOCABULARY.names[VOCABULARY.members(taxa_of(table)).indices].tolist()


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Bacteroides vulgatus", ["Bacteroides vulgatus", "Bacteroides"]),
        ("k__Bacteria|g__Segatella|s__Segatella_copri", ["Prevotella copri", "Prevotella"]),
        ("g__Ruminococcus_B;s__Ruminococcus_B gnavus", ["Ruminococcus gnavus", "Blautia"]),
        ("[Eubacterium] rectale", ["Eubacterium rectale", "Agathobacter"]),
        ("s__Faecalibacterium prausnitzii_C", ["Faecalibacterium prausnitzii", "Faecalibacterium"]),
        ("g__Escherichia;s__Escherichia_albertii", ["Escherichia"]),
        ("Phocaeicola", ["Bacteroides"]),
        ("Escherichia-Shigella", ["Escherichia"]),
        ("Prevotella_9", ["Prevotella"]),
        ("Clostridium sensu stricto 1", ["Clostridium"]),
        (f"{SILVA}[Ruminococcus] gnavus group", ["Blautia"]),
        (f"{SILVA}uncultured", []),
        ("k__Bacteria;f__Prevotellaceae", []),
        ("PWY-5100: pyruvate fermentation", []),
    ],
)
def test_a_taxon_is_matched_whatever_its_naming(name, expected):
    assert matched(name) == expected


def test_a_numbered_otu_goes_by_its_lineage():
    assert matched("853", "k__Bacteria; f__Prevotellaceae; g__Prevotella; s__") == ["Prevotella"]


def test_soft_ranks_are_the_mid_ranks_of_a_log_normal_taxon_with_zeros():
    rng = np.random.default_rng(0)
    shares = rng.lognormal(-6, 2, (3000, 3)) * (rng.random((3000, 3)) < [1, 0.5, 0.1])
    assert ranked(shares) == pytest.approx(rankdata(shares, axis=0) / 3000 - 0.5, abs=0.02)


def test_pooling_gives_the_published_random_effects_mean_of_the_bcg_trials():
    """Colditz et al. 1994, as metafor pools them by DerSimonian and Laird's method."""
    ill = np.array([4, 6, 3, 62, 33, 180, 8, 505, 29, 17, 186, 5, 27])
    well = np.array([119, 300, 228, 13536, 5036, 1361, 2537, 87886, 7470, 1699, 50448, 2493, 16886])
    ill_0 = np.array([11, 29, 11, 248, 47, 372, 10, 499, 45, 65, 141, 3, 29])
    well_0 = np.array(
        [128, 274, 209, 12619, 5761, 1079, 619, 87892, 7232, 1600, 27197, 2338, 17825]
    )
    ratios = np.log(ill / (ill + well) / (ill_0 / (ill_0 + well_0)))
    variances = 1 / ill - 1 / (ill + well) + 1 / ill_0 - 1 / (ill_0 + well_0)
    found = pooled(np.append(ratios, np.nan), np.append(variances, 1))
    assert found == pytest.approx((-0.7141, 0.1787), abs=1e-4)
