import subprocess
import sys
from itertools import product
from math import exp, log

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import capgauge
from capgauge import Transcript
from capgauge.scoring.intervals import difference_interval, rate_interval, t_quantile
from capgauge.scoring.significance import fewest_differing, holm, sign_flip

clusters = st.lists(st.tuples(st.integers(0, 400), st.integers(0, 300)), max_size=9)


@pytest.mark.parametrize("freedom", [*range(1, 13), 30, 1000, 10**7])
def test_the_t_quantile_is_scipys(freedom):
    assert t_quantile(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=1e-5)


def test_the_interval_is_the_jackknife_of_the_log_rate():
    errors, sizes = np.array([3, 40, 12, 7, 25, 3]), np.array([200, 310, 280, 150, 330, 200])
    without = [log(np.delete(errors, i).sum() / np.delete(sizes, i).sum()) for i in range(6)]
    reach = stats.t.ppf(0.975, 5) * np.sqrt(5 * np.var(without))
    rate = errors.sum() / sizes.sum()
    assert rate_interval(errors.tolist(), sizes.tolist()) == pytest.approx(
        (rate * exp(-reach), rate * exp(reach)), rel=1e-5
    )


@given(clusters)
def test_an_interval_holds_its_rate_and_has_width(counts):
    errors, sizes = [e for e, _ in counts], [n for _, n in counts]
    interval = rate_interval(errors, sizes)
    assert (interval is None) == (sum(n > 0 for n in sizes) < 2)
    if interval:
        assert 0 <= interval[0] <= sum(errors) / sum(sizes) < interval[1]


@given(clusters, st.randoms())
def test_the_interval_of_a_difference_holds_it_and_is_symmetric(counts, chance):
    a, sizes = [e for e, _ in counts], [n for _, n in counts]
    b = [e + chance.choice([0, 0, 5]) for e in a]
    if interval := difference_interval(a, sizes, b, sizes):
        assert interval[0] < (sum(a) - sum(b)) / sum(sizes) < interval[1]
        assert difference_interval(b, sizes, a, sizes) == pytest.approx(
            (-interval[1], -interval[0])
        )


def test_clips_that_agree_exactly_still_leave_doubt():
    low, high = rate_interval([10] * 8, [100] * 8)
    assert low < 0.085 and high > 0.12


def test_with_no_errors_more_clips_narrow_the_interval():
    highs = [rate_interval([0] * clips, [2400 // clips] * clips)[1] for clips in (2, 4, 8)]
    assert highs[0] > highs[1] > highs[2] > 3 / 2400


def test_errors_in_one_clip_count_as_one_event():
    assert rate_interval([60] + [0] * 7, [300] * 8)[1] > 5 * 60 / 2400


def test_clustering_by_speaker_widens_an_interval_when_speakers_differ():
    reference = {
        str(n): Transcript("a b c d e f g h i j", columns={"speaker": str(n % 4)})
        for n in range(80)
    }
    hypothesis = {str(n): "a b c d e f g h i j"[: 17 - 4 * (n % 4)] for n in range(80)}
    result = capgauge.score(reference, hypothesis)
    low, high = result.cluster_by("speaker").interval
    assert low < result.interval[0] < result.interval[1] < high


def test_an_interval_loads_nothing_heavy():
    script = (
        "import sys, capgauge; r = capgauge.score(['a b', 'c d'], ['a', 'c']);"
        "print(bool(r.interval), *sys.modules.keys() & {'numpy', 'scipy'})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "True\n"


@given(st.lists(st.integers(-40, 40), max_size=9))
def test_the_sign_flip_test_counts_every_flip(differences):
    flips = [abs(sum(flip)) for flip in product(*((d, -d) for d in differences))]
    share = sum(total >= abs(sum(differences)) for total in flips) / len(flips)
    assert sign_flip(differences) == pytest.approx(share, abs=1e-11)


@pytest.mark.parametrize(("ahead", "behind"), [(50_300, 49_700), (560, 440)])
def test_the_sign_flip_test_stays_exact_on_a_corpus(ahead, behind):
    expected = stats.binomtest(ahead, ahead + behind).pvalue
    assert sign_flip([2] * ahead + [-2] * behind) == pytest.approx(expected, rel=1e-5)


def test_a_p_value_is_never_zero():
    assert 0 < sign_flip([1] * 5000) < 1e-9


def test_holm():
    assert holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])
    assert holm([0.9, 0.8]) == [1, 1]


@pytest.mark.parametrize("tests", [1, 3, 10])
def test_the_fewest_clips_that_can_give_a_verdict(tests):
    needed = fewest_differing(tests)
    assert tests * sign_flip([1] * needed) < 0.05 <= tests * sign_flip([1] * (needed - 1))
