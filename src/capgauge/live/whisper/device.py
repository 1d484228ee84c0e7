"""Loads a converted model on a GPU where one works, and otherwise on the CPU."""

import logging
import os
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np

from capgauge.errors import InputError
from capgauge.live.settings import Settings

_MOST_THREADS = 4
# One each for recognition and translation, so that neither queues behind the other.
_WORKERS = 2
_TRIAL_FRAMES = 100


def load_model(folder: Path, settings: Settings) -> Any:
    if settings.device == "cuda" or (
        settings.device == "auto" and ctranslate2.get_cuda_device_count()
    ):
        try:
            return _tried(_open(folder, "cuda", "auto", settings))
        except (RuntimeError, ValueError) as error:
            if settings.device == "cuda":
                raise InputError(f"CUDA does not work here ({error}). Set device=cpu.") from error
            logging.getLogger(__name__).warning("Using the CPU, since CUDA failed (%s).", error)
    return _open(folder, "cpu", "int8", settings)


def _open(folder: Path, device: str, compute_type: str, settings: Settings) -> Any:
    return ctranslate2.models.Whisper(
        str(folder),
        device,
        compute_type=compute_type,
        inter_threads=_WORKERS,
        intra_threads=settings.threads or _spare_cores(),
    )


def _tried(model: Any) -> Any:
    """A driver can be present without cuBLAS, which shows only when the model first runs."""
    mel = np.zeros((1, model.n_mels, _TRIAL_FRAMES), np.float32)
    model.encode(ctranslate2.StorageView.from_array(mel), to_cpu=True)
    return model


def _spare_cores() -> int:
    """The model's threads spin while they wait for each other, so each needs a core to itself."""
    return max(1, min((os.cpu_count() or 1) // 2, _MOST_THREADS))
