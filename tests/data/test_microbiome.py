import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from graphdx.data import microbiome
from graphdx.data.catalogue import catalogue
from graphdx.data.download import fetch


@pytest.fixture
def read(real_data):
    def read_dataset(name):
        dataset = catalogue()[name]
        assert all((real_data / file).is_file() for file in dataset.files)
        files = {file: fetch(file, at["url"], at["sha256"]) for file, at in dataset.files.items()}
        cohort = getattr(microbiome, dataset.reader.partition(":")[2])(files, **dataset.options)
        n, p = cohort.values.shape
        assert len(set(cohort.samples)) == n
        assert len(set(cohort.features)) == len(cohort.annotations["lineage"]) == p
        assert (len(set(cohort.subjects)) < n) == dataset.repeated_subjects
        return cohort

    return read_dataset


def test_ibd(read):
    ibd = read("ibd")
    assert ibd.values.shape == (1359, 1025)
    assert np.bincount(ibd.labels).tolist() == [336, 1023]
    assert len(set(ibd.subjects)) == 987
    assert (ibd.values.sum(), np.count_nonzero(ibd.values)) == (46_664_892, 378_417)
    assert np.bincount(ibd.labels[ibd.factors["site"] == "stool"]).tolist() == [7, 277]
    assert set(ibd.factors["cohort"]) == {"OSCCAR", "PRISM", "RISK"}
    # The study's own finding, which holds only if counts, labels and lineages line up.
    share = ibd.values / ibd.values.sum(axis=1, keepdims=True)
    for family, raised in [("f__Enterobacteriaceae", True), ("f__Ruminococcaceae", False)]:
        total = share[:, np.char.find(ibd.annotations["lineage"], family) >= 0].sum(axis=1)
        assert (roc_auc_score(ibd.labels, total) > 0.5) == raised


def test_crc(read):
    crc = read("crc")
    assert crc.values.shape == (490, 319)
    assert np.bincount(crc.labels).tolist() == [261, 229]
    assert crc.values.sum() == 20_825_221
    assert roc_auc_score(crc.labels, crc.covariates["fit_result"]) == pytest.approx(0.772, abs=5e-4)


@pytest.mark.parametrize(
    ("name", "cases", "controls"),
    [
        ("cirrhosis", 118, 114),
        ("colorectal", 48, 73),
        ("ibd_metahit", 25, 85),
        ("obesity", 164, 89),
        ("t2d", 170, 174),
        ("wt2d", 53, 43),
    ],
)
def test_metaml(read, name, cases, controls):
    cohort = read(name)
    assert np.bincount(cohort.labels).tolist() == [controls, cases]
    # No parent clade is counted beside its children.
    np.testing.assert_allclose(cohort.values.sum(axis=1), 100, atol=1e-3)


def test_crc_six_cohorts(read):
    cohort = read("crc_six_cohorts")
    assert cohort.values.shape == (636, 828)
    assert cohort.labels.sum() == 314
    assert len(set(cohort.factors["cohort"])) == 6
