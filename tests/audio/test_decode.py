import tracemalloc
import wave
from fractions import Fraction

import av
import numpy as np
import pytest

from capgauge.audio.chunks import SAMPLE_RATE, silence, to_pcm
from capgauge.audio.decode import decode, duration, load, write_flac
from capgauge.errors import InputError


def tone(seconds, rate=SAMPLE_RATE):
    return (0.4 * np.sin(2 * np.pi * 440 * np.arange(round(seconds * rate)) / rate)).astype("f4")


def write_media(path, codec, *, rate=48_000, layout="stereo", video=False, start=0.0):
    with av.open(str(path), "w") as container:
        sound = codec and container.add_stream(codec, rate, layout=layout)
        if video:
            picture = container.add_stream("mpeg4", 10, width=32, height=32)
            for _ in range(30):
                container.mux(picture.encode(av.VideoFrame(32, 32, "yuv420p")))
            container.mux(picture.encode(None))
        if sound:
            samples = np.tile(tone(2, rate), (len(av.AudioLayout(layout).channels), 1))
            frame = av.AudioFrame.from_ndarray(samples, format="fltp", layout=layout)
            frame.sample_rate, frame.time_base = rate, Fraction(1, rate)
            frame.pts = round(start * rate)
            container.mux(sound.encode(frame) + sound.encode(None))
    return path


@pytest.mark.parametrize(
    ("name", "codec", "details"),
    [
        ("a.wav", "pcm_s24le", {"rate": 44_100}),
        ("a.wav", "pcm_u8", {"rate": 8_000, "layout": "mono"}),
        ("会議 1%d.mp3", "mp3", {}),
        ("a.ogg", "libopus", {}),
        ("a.flac", "flac", {"layout": "5.1"}),
        ("a.mp4", "aac", {"video": True}),
    ],
)
def test_any_media_gives_the_same_tone(tmp_path, name, codec, details):
    made = write_media(tmp_path / f"made.{name.rpartition('.')[2]}", codec, **details)
    audio = load(made.rename(tmp_path / name))
    assert audio.dtype == np.float32
    assert len(audio) / SAMPLE_RATE == pytest.approx(2, abs=0.06)
    assert np.abs(np.fft.rfft(audio[:SAMPLE_RATE])).argmax() == 440
    assert np.abs(audio[SAMPLE_RATE // 2 : SAMPLE_RATE]).max() == pytest.approx(0.4, abs=0.05)


def test_sound_that_starts_late_keeps_its_place_against_the_picture(tmp_path):
    audio = load(write_media(tmp_path / "a.mkv", "flac", video=True, start=1.0))
    assert np.flatnonzero(np.abs(audio) > 0.1)[0] / SAMPLE_RATE == pytest.approx(1, abs=0.01)


def test_a_stream_may_change_its_rate_and_layout(tmp_path):
    first = write_media(tmp_path / "1.aac", "aac")
    second = write_media(tmp_path / "2.aac", "aac", rate=22_050, layout="mono")
    (tmp_path / "both.aac").write_bytes(first.read_bytes() + second.read_bytes())
    assert len(load(tmp_path / "both.aac")) / SAMPLE_RATE == pytest.approx(4, abs=0.25)


def test_flac_is_lossless_and_reproducible(tmp_path):
    audio = tone(1.23)
    write_flac(tmp_path / "a.flac", [audio])
    write_flac(tmp_path / "b.flac", np.array_split(audio, 7))
    assert to_pcm(load(tmp_path / "a.flac")) == to_pcm(audio)
    assert duration(tmp_path / "a.flac") == pytest.approx(1.23)
    assert (tmp_path / "a.flac").read_bytes() == (tmp_path / "b.flac").read_bytes()


def test_a_failed_write_leaves_nothing(tmp_path):
    def failing():
        yield tone(1)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_flac(tmp_path / "a.flac", failing())
    assert list(tmp_path.iterdir()) == []


def test_a_file_cut_short_gives_what_it_has(tmp_path):
    write_flac(tmp_path / "a.flac", [tone(4)])
    whole = (tmp_path / "a.flac").read_bytes()
    (tmp_path / "a.flac").write_bytes(whole[: len(whole) * 3 // 4])
    assert 1.5 < len(load(tmp_path / "a.flac")) / SAMPLE_RATE < 3.1


def test_a_long_file_is_never_held_whole(tmp_path):
    write_flac(tmp_path / "a.flac", [silence(1)] * 300)
    tracemalloc.start()
    samples = sum(len(chunk) for chunk in decode(tmp_path / "a.flac"))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert samples == 300 * SAMPLE_RATE
    assert peak < samples * 4 / 10


@pytest.mark.parametrize("content", [None, b"", b"not a sound at all\n" * 50])
def test_an_unreadable_file_is_named(tmp_path, content):
    if content is not None:
        (tmp_path / "talk.mp4").write_bytes(content)
    with pytest.raises(InputError, match=r"talk\.mp4: cannot be read as audio"):
        load(tmp_path / "talk.mp4")


def test_a_file_with_no_sound_says_so(tmp_path):
    with pytest.raises(InputError, match="no sound track"):
        load(write_media(tmp_path / "a.mp4", None, video=True))
    with wave.open(str(tmp_path / "a.wav"), "wb") as empty:
        empty.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
    with pytest.raises(InputError, match="empty"):
        load(tmp_path / "a.wav")


def test_a_playlist_cannot_open_other_files(tmp_path):
    write_flac(tmp_path / "other.flac", [tone(1)])
    (tmp_path / "talk.mp4").write_text("ffconcat version 1.0\nfile other.flac\n")
    with pytest.raises(InputError):
        load(tmp_path / "talk.mp4")
