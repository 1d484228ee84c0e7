"""faster-whisper on a whole clip at once: the baseline that shows what streaming costs."""

from collections.abc import Iterator

from capgauge.audio.chunks import Samples
from capgauge.errors import InputError, needs_extra
from capgauge.live import Settings
from capgauge.live.language import in_script, plain_code, plain_codes, script_of
from capgauge.progress import Progress
from capgauge.transcript import CaptionEvent

with needs_extra("live", "--offline"):
    import ctranslate2
    from faster_whisper import WhisperModel

    from capgauge.live.whisper.cache import model_folder
    from capgauge.live.whisper.device import load_model


class OfflineRecogniser:
    """The weights that `live` would load, decoded with faster-whisper's own defaults.

    It serves one clip. faster-whisper retries a poor window by sampling, and CTranslate2 takes its
    seed only when a model is loaded, so a second clip's text would depend on the first.
    """

    def __init__(self, model: str, settings: Settings, progress: Progress) -> None:
        folder = model_folder(model, progress)
        # Given a folder with no tokenizer, faster-whisper would fetch one that may not fit.
        if not (folder / "tokenizer.json").is_file():
            raise InputError(f"{folder}: it has no tokenizer.json.")
        ctranslate2.set_random_seed(0)
        try:
            # A GPU can be there and not work, which only a trial shows.
            has_gpu = ctranslate2.get_cuda_device_count()
            device = load_model(folder, settings).device if has_gpu else settings.device
            self._model = WhisperModel(
                str(folder), device, compute_type="int8", cpu_threads=settings.threads
            )
        except (RuntimeError, ValueError) as error:
            raise InputError(f"{folder}: cannot be loaded as a Whisper model ({error}).") from error
        self._script = settings.chinese_script

    def captions(self, audio: Samples, language: str | None) -> Iterator[CaptionEvent]:
        """Finals, all at time 0, since none was ever shown. Of a list, each window picks one."""
        code, several = plain_code(language), len(plain_codes(language)) > 1
        if code and not self._knows(code):
            raise InputError(f"This model does not know the language {code!r}.")
        segments, found = self._model.transcribe(audio, code, multilingual=several)
        spoken = None if several else found.language
        script = (code and script_of(language)) or self._script
        for number, segment in enumerate(segments):
            text = in_script(segment.text.strip(), spoken, script)
            end = max(segment.start, segment.end)
            yield CaptionEvent("final", number, text, segment.start, end, language=spoken)

    def _knows(self, code: str) -> bool:
        """faster-whisper lists Cantonese for every model, but only large-v3 has its token."""
        has_token = self._model.hf_tokenizer.token_to_id(f"<|{code}|>") is not None
        return code in self._model.supported_languages and (has_token or code == "en")
