import io

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from capgauge.audio import chunks
from capgauge.audio.chunks import CHUNK_SAMPLES, paced, read_pcm, rechunk, silence, to_pcm


@given(st.lists(st.integers(0, 5000), max_size=8))
def test_rechunking_keeps_every_sample_in_order(sizes):
    audio = np.arange(sum(sizes), dtype=np.float32)
    result = list(rechunk(np.split(audio, np.cumsum(sizes, dtype=int))))
    assert all(len(chunk) == CHUNK_SAMPLES for chunk in result[:-1])
    assert np.array_equal(np.concatenate([silence(0), *result]), audio)


class Trickle(io.BytesIO):
    def read(self, size=-1):
        return super().read(min(size, 333))


def test_pcm_survives_short_reads_and_a_stray_last_byte():
    audio = (np.arange(-2000, 2000) / 32768).astype(np.float32)
    result = list(read_pcm(Trickle(to_pcm(audio) + b"\x01")))
    assert [len(chunk) for chunk in result] == [1600, 1600, 800]
    assert np.array_equal(np.concatenate(result), audio)


def test_empty_pcm_has_no_chunks():
    assert list(read_pcm(io.BytesIO())) == []


def test_loud_samples_are_clipped_not_wrapped():
    pcm = to_pcm(np.array([1.0, 3.0, -3.0], np.float32))
    assert np.frombuffer(pcm, "<i2").tolist() == [32767, 32767, -32768]


class Clock:
    now = 100.0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


def test_pacing_catches_up_after_a_late_chunk(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(chunks, "time", clock)
    arrivals = []
    for index, _ in enumerate(paced([silence(0.1)] * 5)):
        arrivals.append(round(clock.now - 100, 3))
        clock.sleep(0.25 if index == 0 else 0)
    assert arrivals == [0.1, 0.35, 0.35, 0.4, 0.5]
