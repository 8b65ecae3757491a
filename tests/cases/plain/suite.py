import numpy as np
from numpy.testing import assert_allclose
from scipy import stats


# expect test_equal_samples: clean
def test_equal_samples():
    values = np.loadtxt("fixture.txt")
    assert_allclose(stats.ks_2samp(values, values).pvalue, 1)
