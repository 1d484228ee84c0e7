"""From a model's name to a folder that CTranslate2 can load."""

import hashlib
import io
import os
import re
import shutil
from collections.abc import Callable
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from filelock import FileLock
from platformdirs import user_cache_path

from capgauge.errors import InputError
from capgauge.files import move
from capgauge.live.whisper.conversion import DESCRIPTIONS, WEIGHTS, convert, weight_files
from capgauge.progress import Progress, no_progress

SIZES = (
    *("tiny", "base", "small", "medium", "large-v2", "large-v3", "large-v3-turbo"),
    *("tiny.en", "base.en", "small.en", "medium.en"),
)
_ALIASES = {"large": "large-v3", "turbo": "large-v3-turbo"}
_HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)
_CONVERTED = "model.bin"
_BESIDE_CONVERTED = ("vocabulary.*", "preprocessor_config.json")


def cache_folder() -> Path:
    return Path(os.environ.get("CAPGAUGE_CACHE") or user_cache_path("capgauge")) / "models"


def model_folder(model: str, progress: Progress = no_progress) -> Path:
    """The model that a size, hub id or folder names. Only its first use needs the network."""
    size = _ALIASES.get(model.lower(), model.lower())
    folder = Path(model).expanduser()
    if size in SIZES:
        return _from_hub(f"openai/whisper-{size}", progress)
    if model and folder.is_dir():
        return _from_folder(folder, progress)
    if _HUB_ID.fullmatch(model):
        return _from_hub(model, progress)
    raise InputError(
        f"There is no model {model!r}. Give a folder, a Hugging Face id, "
        f"or one of {', '.join(SIZES)}."
    )


def _from_hub(hub_id: str, progress: Progress) -> Path:
    def build(target: Path) -> None:
        _install(_download(hub_id, progress), target, hub_id, progress)

    return _cached(hub_id.replace("/", "--"), build)


def _from_folder(folder: Path, progress: Progress) -> Path:
    if (folder / _CONVERTED).is_file():
        return folder
    files = weight_files(folder)
    if not files:
        raise InputError(f"{folder}: it holds neither model.safetensors nor {_CONVERTED}.")
    # Weights that have been trained again get a new entry.
    stamps = [(str(file.resolve()), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    name = f"local-{hashlib.sha256(ascii(stamps).encode()).hexdigest()[:16]}"
    return _cached(name, lambda target: _install(folder, target, str(folder), progress))


def _install(source: Path, target: Path, name: str, progress: Progress) -> None:
    task = f"Converting {name}"
    progress(task, 0, None)
    if weight_files(source):
        convert(source, target)
    else:
        shutil.copytree(source, target, dirs_exist_ok=True)
    progress(task, 1, 1)


def _cached(name: str, build: Callable[[Path], None]) -> Path:
    """An entry appears by one rename once it is whole, so an interruption leaves none."""
    entry = cache_folder() / name
    if entry.is_dir():
        return entry
    partial = entry.with_name(f".{name}.partial")
    entry.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(entry.with_name(f".{name}.lock")):
        if entry.is_dir():
            return entry
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir()
        try:
            build(partial)
            for file in partial.iterdir():
                with file.open("rb+") as written:
                    os.fsync(written.fileno())
            move(partial, entry)
        finally:
            shutil.rmtree(partial, ignore_errors=True)
    return entry


def _download(hub_id: str, progress: Progress) -> Path:
    from huggingface_hub import hf_hub_download, model_info

    bar = _reporting_bar(f"Downloading {hub_id}", progress)
    try:
        repository = model_info(hub_id)
        names = _wanted([file.rfilename for file in repository.siblings or ()])
        paths = [
            hf_hub_download(hub_id, name, revision=repository.sha, tqdm_class=bar) for name in names
        ]
    # The hub's client lets through the errors of whichever HTTP library it is built on.
    except Exception as error:
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise InputError(
            f"Could not download {hub_id} ({cause}). Check the name and the network, "
            "or give a folder that holds the model."
        ) from error
    if not paths:
        raise InputError(f"{hub_id} holds neither model.safetensors nor {_CONVERTED}.")
    return Path(paths[0]).parent


def _wanted(names: list[str]) -> list[str]:
    def matching(*patterns: str) -> list[str]:
        return [name for name in names if any(fnmatch(name, pattern) for pattern in patterns)]

    if _CONVERTED in names:
        return matching(_CONVERTED, *DESCRIPTIONS, *_BESIDE_CONVERTED)
    return matching(*DESCRIPTIONS, *WEIGHTS) if matching(*WEIGHTS) else []


def _reporting_bar(task: str, progress: Progress) -> Any:
    """The hub reports only to a tqdm bar. This one draws nothing, and passes the count on."""
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, *, total: float | None = None, initial: float = 0, **_: Any) -> None:
            super().__init__(total=total, initial=initial, file=io.StringIO())

        def display(self, *_: Any, **__: Any) -> None:
            progress(task, self.n, self.total)

    return Bar
