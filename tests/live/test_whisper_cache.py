import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import huggingface_hub
import pytest

from capgauge.errors import InputError
from capgauge.live import Settings, load_recogniser, whisper_translator
from capgauge.live.whisper import cache, device


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CAPGAUGE_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def weights(tmp_path):
    folder = tmp_path / "trained"
    folder.mkdir()
    (folder / "model.safetensors").write_bytes(b"weights")
    return folder


@pytest.fixture
def conversions(monkeypatch):
    done = []

    def convert(source, target):
        done.append(source)
        (target / "model.bin").write_bytes(b"whole")

    monkeypatch.setattr(cache, "convert", convert)
    return done


@pytest.fixture
def hub(monkeypatch, weights):
    """A hub whose one repository holds the files that are put in `hub.files`."""
    hub = SimpleNamespace(files=["model.safetensors", "config.json", "tf_model.h5"], fetched=[])

    def download(hub_id, name, revision, tqdm_class):
        hub.fetched.append(f"{hub_id}/{name}")
        with tqdm_class(total=10, desc=name, unit="B") as bar:
            bar.update(10)
        return weights / name

    def model_info(hub_id):
        return SimpleNamespace(sha="0", siblings=[SimpleNamespace(rfilename=n) for n in hub.files])

    monkeypatch.setattr(huggingface_hub, "model_info", model_info)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    return hub


def test_a_model_is_downloaded_and_converted_once_with_progress(hub, conversions):
    reports = []
    with ThreadPoolExecutor() as pool:
        names = ["turbo", "Large-v3-turbo", "openai/whisper-large-v3-turbo"]
        folders = set(
            pool.map(lambda n: cache.model_folder(n, lambda *r: reports.append(r)), names)
        )
    assert len(folders) == len(conversions) == 1
    assert hub.fetched == [f"{names[2]}/model.safetensors", f"{names[2]}/config.json"]
    assert (f"Downloading {names[2]}", 10, 10) in reports
    assert reports[-1] == (f"Converting {names[2]}", 1, 1)


def test_a_failed_download_is_one_clear_line(monkeypatch):
    def offline(hub_id):
        raise ConnectionError("No route.\nMore detail")

    monkeypatch.setattr(huggingface_hub, "model_info", offline)
    with pytest.raises(InputError, match=r"^Could not download openai/whisper-base \(No route\)"):
        cache.model_folder("base")


def test_a_repository_with_no_usable_weights_is_refused(hub):
    hub.files = ["config.json", "pytorch_model.bin"]
    with pytest.raises(InputError, match="holds neither"):
        cache.model_folder("someone/old-whisper")
    assert hub.fetched == []


def test_a_kill_while_converting_leaves_the_cache_usable(weights, conversions):
    killed = f"""
import os
from capgauge.live.whisper import cache
cache.convert = lambda _, target: [(target / "model.bin").write_bytes(b"ha"), os._exit(9)]
cache.model_folder({str(weights)!r})
"""
    assert subprocess.run([sys.executable, "-c", killed]).returncode == 9
    assert (cache.model_folder(str(weights)) / "model.bin").read_bytes() == b"whole"
    assert not list(cache.cache_folder().glob("*.partial"))


def test_a_folder_is_converted_again_only_when_its_weights_change(weights, conversions):
    first = cache.model_folder(str(weights))
    assert cache.model_folder(str(weights)) == cache.model_folder(str(first)) == first
    os.utime(weights / "model.safetensors", (1, 1))
    assert cache.model_folder(str(weights)) != first
    assert len(conversions) == 2


def test_a_bad_model_is_explained(tmp_path, weights):
    (tmp_path / "damaged").mkdir()
    (tmp_path / "damaged/model.bin").write_bytes(b"?")
    (tmp_path / "damaged/tokenizer.json").write_bytes(b"?")
    for model, message in [
        ("smal", "one of tiny, base, small"),
        ("../nowhere", "There is no model"),
        (tmp_path, "holds neither"),
        (weights, "not a whole Whisper model"),
        (tmp_path / "damaged", "cannot be loaded"),
        ("nowhere:make", "Cannot load nowhere:make"),
        ("builtins:repr", r"an object with transcribe\(\)"),
    ]:
        with pytest.raises(InputError, match=message):
            load_recogniser(str(model))


def test_a_users_own_recogniser_is_loaded_by_name(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(
        "class Mine:\n"
        "    def __init__(self, settings): self.settings = settings\n"
        "    def transcribe(self, speech): return 'mine'\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    recogniser = load_recogniser("mine:Mine", Settings(agc=False))
    assert recogniser.settings == Settings(agc=False)
    with pytest.raises(InputError, match="cannot translate"):
        whisper_translator(recogniser)


@pytest.mark.parametrize(
    ("gpus", "works", "wanted", "used"),
    [
        (1, True, "auto", "cuda"),
        (1, False, "auto", "cpu"),
        (0, True, "auto", "cpu"),
        (1, True, "cpu", "cpu"),
        (1, False, "cuda", None),
    ],
)
def test_cuda_is_used_only_where_it_works(monkeypatch, tmp_path, gpus, works, wanted, used):
    def encode(*_, **__):
        if not works:
            raise RuntimeError("libcublas is not found")

    def whisper(folder, name, **_):
        return SimpleNamespace(device=name, n_mels=80, encode=encode)

    monkeypatch.setattr(device.ctranslate2, "get_cuda_device_count", lambda: gpus)
    monkeypatch.setattr(device.ctranslate2.models, "Whisper", whisper)
    if used:
        assert device.load_model(tmp_path, Settings(device=wanted)).device == used
    else:
        with pytest.raises(InputError, match="libcublas"):
            device.load_model(tmp_path, Settings(device=wanted))
