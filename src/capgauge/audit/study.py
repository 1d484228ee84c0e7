"""A set, seen as a study. Whatever it reads or scores is kept until the files change."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from capgauge.audit import sample
from capgauge.audit.agreement import Agreement, agreement_on
from capgauge.audit.format_1 import in_todays_form
from capgauge.audit.journal import Journal
from capgauge.audit.memo import Memo, stamp
from capgauge.audit.mistakes import cue_starts, mistakes_in
from capgauge.audit.outcomes import TIKTOK, Outcome, Outcomes, all_runs, study_runs
from capgauge.audit.revisions import fingerprint
from capgauge.audit.rows import Row
from capgauge.audit.rules import StudyRules, declared_rules
from capgauge.audit.settling import Settler
from capgauge.audit.transcribing import FILES
from capgauge.audit.verdicts import Verdicts, verdicts_on
from capgauge.audit.videos import Checked, Video
from capgauge.errors import InputError
from capgauge.languages import language_code
from capgauge.languages.detection import Guess, detect, settle
from capgauge.scoring import Scorer, Unscorable
from capgauge.sets import CaptionSet, Clip, Run
from capgauge.sets.clips import DETAILS, REFERENCE
from capgauge.sets.records import Record
from capgauge.sets.scoring import NOT_IN_RUN, ClipTexts, scorer_for, texts_for
from capgauge.transcript import Transcript

# A folder's own stamp changes when audio or a draft comes or goes.
_WATCHED = (".", DETAILS, REFERENCE, *(f"files/{name}" for name in FILES.values()))


class WithheldError(InputError):
    """Captions were asked for before their video's reference was submitted."""

    def __init__(self) -> None:
        super().__init__("The captions stay hidden until this video is transcribed.")


class _Texts(NamedTuple):
    reference: Transcript
    captions: Transcript | None
    run: str
    compared: ClipTexts
    guess: Guess


def _guess(said: Transcript, captions: Transcript | None) -> Guess:
    """Where the words leave the language open, the captions' label may choose."""
    guess = detect([said.text])
    if not guess.sure and captions and captions.language:
        label = language_code(captions.language)
        if label in (guess.code, *(guess.could_be or ())):
            return Guess(label, sure=True)
    return guess


def is_study(caption_set: CaptionSet) -> bool:
    runs = map(caption_set.run, caption_set.run_names())
    return bool(caption_set.settings.study) or any(run.kind == TIKTOK for run in runs)


class Study:
    """Threads may share one. It reads a video's captions only once it has its reference."""

    def __init__(self, caption_set: CaptionSet, runs: Sequence[Run] = (), **options: Any) -> None:
        """`runs` narrows it from all of the set's TikTok runs. `options` are a `Scorer`'s."""
        self.set = caption_set
        self.journal = Journal(caption_set)
        self.outcomes = Outcomes()
        self.scoring = threading.RLock()
        """Held while scoring, since a language's dictionary serves one thread at a time."""
        self._chosen_runs, self._options = runs, options
        self._settings: Memo[None] = Memo()
        self._videos: Memo[Video] = Memo()
        self._texts: Memo[_Texts] = Memo()
        self._checked: Memo[Checked] = Memo()
        self._agreements: Memo[Agreement | None] = Memo()
        self._verdicts: Memo[Verdicts] = Memo()
        self._rows: Memo[Row] = Memo()

    def runs(self) -> Sequence[Run]:
        return self._chosen_runs or study_runs(all_runs(self.set))

    def rules(self) -> StudyRules | None:
        self._refresh_settings()
        return declared_rules(self.set.settings)

    def sample(self) -> sample.Sample | None:
        return sample.current_sample(self.journal.about(None, sample.DRAWN, sample.DROPPED))

    def videos(self) -> list[Video]:
        self._refresh_settings()
        outcomes = self.outcomes.by_clip(self.runs())
        return [self._video(id, outcomes.get(id, Outcome())) for id in self.set.clip_ids()]

    def video(self, clip_id: str) -> Video:
        self._refresh_settings()
        clip_id = self.set.clip(clip_id).id
        return self._video(clip_id, self.outcomes.by_clip(self.runs()).get(clip_id, Outcome()))

    def verdicts(self, clip_id: str, checked: Checked | None = None) -> Verdicts:
        """Given the video's `checked`, nothing is scored, so the set's lock may be held."""
        checked = checked or self.checked(clip_id)

        def read() -> Verdicts:
            profile = self.scorer().profile
            entries = in_todays_form(self.set, self.journal, clip_id, checked, profile)
            return verdicts_on(checked, entries)

        return self._verdicts.get(clip_id, (checked, self.journal.of(clip_id)), read)

    def checked(self, clip_id: str) -> Checked:
        video = self._submitted(clip_id)
        return self._check(video, self._language(video))

    def agreement(self, clip_id: str) -> Agreement | None:
        video = self._submitted(clip_id)
        return self._agree(video, self._language(video))

    def settler(self, clip_id: str, revision: str | None = None) -> Settler:
        if (agreement := self.agreement(clip_id)) is None:
            raise InputError("There is nothing to settle until both listeners have submitted.")
        return Settler(self.set, clip_id, agreement, revision)

    def scorer(self, language: str | None = None) -> Scorer:
        return scorer_for(self.set, **self._options | {"language": language})

    def languages(self, videos: Sequence[Video]) -> dict[str, str]:
        """The language of each video that has a reference. Short ones go with the others."""
        guesses = {video.id: self._read(video).guess for video in videos if video.made}
        return dict(zip(guesses, settle(list(guesses.values()), []), strict=True))

    def row(self, video: Video, language: str | None, sampled: bool, log: list[Record]) -> Row:
        """`language` is from `languages`, and `log` is the video's entries."""

        def gather() -> Row:
            if language is None:
                return Row(video, sampled, None, None, Verdicts(), log)
            checked, agreement = self._check(video, language), self._agree(video, language)
            return Row(video, sampled, checked, agreement, self.verdicts(video.id, checked), log)

        return self._rows.get(video.id, (video, language, sampled, log, self._rules_key()), gather)

    def _check(self, video: Video, language: str) -> Checked:
        state = (video, language, self._rules_key())
        return self._checked.get(video.id, state, partial(self._score, video, language))

    def _agree(self, video: Video, language: str) -> Agreement | None:
        def compare() -> Agreement | None:
            with self.scoring:
                return agreement_on(video.clip, self.journal.of(video.id), self.scorer(language))

        if not video.second_submitted:
            return None
        return self._agreements.get(video.id, (video, language, self._rules_key()), compare)

    def _submitted(self, clip_id: str) -> Video:
        video = self.video(clip_id)
        if not video.made:
            raise WithheldError
        return video

    def _language(self, video: Video) -> str:
        guess = self._read(video).guess
        return guess.code if guess.sure else self.languages(self.videos())[video.id]

    def _refresh_settings(self) -> None:
        self._settings.get(None, stamp(self.set.path / "set.toml"), self.set.reload)

    def _rules_key(self) -> object:
        settings = self.set.settings
        return settings.language, settings.profile, settings.glossary

    def _video(self, clip_id: str, outcome: Outcome) -> Video:
        folder = f"{self.set.path}/clips/{clip_id}/"
        stamps = [stamp(folder + name) for name in _WATCHED]
        state = (stamps, outcome.run and outcome.run.name, outcome.status, len(outcome.later))
        return self._videos.get(clip_id, state, lambda: Video.read(self.set.clip(clip_id), outcome))

    def _read(self, video: Video) -> _Texts:
        state = (video, self.set.settings.language)
        return self._texts.get(video.id, state, partial(self._texts_of, video.clip, video.outcome))

    def _texts_of(self, clip: Clip, outcome: Outcome) -> _Texts:
        stored = clip.reference()
        if stored is None:
            raise WithheldError
        said = stored.transcript
        compared = ClipTexts(replace(said, language=self.set.language_of(clip)), NOT_IN_RUN)
        captions, name = None, ""
        for run in filter(None, (outcome.run, *outcome.later)):
            texts = texts_for(self.set, run, clip)
            is_scored = isinstance(texts.hypothesis, Transcript)
            if is_scored or run is outcome.run:
                captions, compared = run.transcript(clip.id), texts
                name = run.name if captions else ""
            if is_scored:
                break
        assert isinstance(compared.reference, Transcript)
        declared = self._options.get("language") or compared.reference.language
        guess = Guess(language_code(declared), True) if declared else _guess(said, captions)
        return _Texts(said, captions, name, compared, guess)

    def _score(self, video: Video, language: str) -> Checked:
        said, original, run, compared, _ = self._read(video)
        scorer = self.scorer()
        basis = fingerprint(said.text, video.clip.spans, scorer.profile)
        assert isinstance(compared.reference, Transcript)
        compared = compared._replace(reference=replace(compared.reference, language=language))
        if isinstance(compared.hypothesis, Unscorable):
            return Checked(said, original, run, basis, compared)
        # Correcting an error that ran on into the next span would delete the captions between.
        cuts = cue_starts(said) if compared.exclusions.outside_spans else []
        with self.scoring:
            items = scorer.score(*({video.id: text} for text in compared[:2])).items
            mistakes = mistakes_in(items[0], run, cuts)
        # Items are made on demand, so the one that is kept does not hold the alignment.
        return Checked(said, original, run, basis, compared, items[0], items[0].counts, mistakes)
