import wave

import numpy as np
import pytest

from capgauge.audio.chunks import SAMPLE_RATE, to_pcm
from capgauge.audio.decode import load
from capgauge.audio.downmix import Downmix

VOICE, OTHER = np.random.default_rng(0).normal(0, 0.1, (2, 3 * SAMPLE_RATE)).astype(np.float32)


def mixed(*channels):
    downmix = Downmix()
    return np.concatenate([downmix(block) for block in np.split(np.stack(channels, 1), 30)])


@pytest.mark.parametrize(
    "channels", [[VOICE], [VOICE, VOICE], [VOICE, OTHER], [VOICE, 0 * VOICE], [0 * VOICE] * 6]
)
def test_ordinary_channels_are_averaged(channels):
    assert mixed(*channels) == pytest.approx(np.mean(channels, axis=0), abs=1e-6)


def test_channels_in_opposite_phase_do_not_cancel():
    assert mixed(VOICE, -0.8 * VOICE) == pytest.approx(0.9 * VOICE, abs=1e-6)
    assert mixed(VOICE, -VOICE, 0 * VOICE, 0 * VOICE) == pytest.approx(VOICE / 2, abs=1e-6)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_change_of_phase_is_followed(sign):
    right = sign * np.concatenate([VOICE[:SAMPLE_RATE], -VOICE[SAMPLE_RATE:]])
    last = slice(2 * SAMPLE_RATE, None)
    assert abs(mixed(VOICE, right)[last]) == pytest.approx(abs(VOICE[last]), abs=1e-6)


def test_a_file_in_opposite_phase_is_heard(tmp_path):
    with wave.open(str(tmp_path / "miswired.wav"), "wb") as file:
        file.setparams((2, 2, SAMPLE_RATE, 0, "NONE", ""))
        file.writeframes(to_pcm(np.stack([VOICE, -VOICE], 1)))
    assert load(tmp_path / "miswired.wav") == pytest.approx(VOICE, abs=1e-4)
