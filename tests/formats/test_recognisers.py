import json

import pytest

from capgauge.errors import InputError


def aws_item(content, start=None, speaker=None):
    item = {"type": "punctuation", "alternatives": [{"content": content}]}
    times = {"type": "pronunciation", "start_time": f"{start}.0", "end_time": f"{start}.5"}
    return item if start is None else item | times | {"speaker_label": speaker}


def google_word(word, start, speaker=None):
    return {
        "word": word,
        "startTime": f"{start}s",
        "endTime": f"{start}.500s",
        "speakerTag": speaker,
    }


def azure_phrase(text, start, speaker):
    times = {"offsetInTicks": start * 1e7, "durationInTicks": 5e6}
    best = {"display": text, "lexical": "x", "displayWords": [{"displayText": text} | times]}
    return {"channel": 0, "speaker": speaker, "nBest": [best, {"display": "x"}]} | times


SAID = [("Yes.", 1, "1"), ("No.", 2, "2")]
SHAPES = {
    "whisper": {
        "text": " Yes. No.",
        "segments": [
            {"start": at, "end": at + 0.5, "text": f" {text}", "speaker": who}
            | {"words": [{"word": f" {text}", "start": at, "end": at + 0.5}]}
            for text, at, who in SAID
        ],
    },
    "aws": {
        "results": {
            "transcripts": [{"transcript": "Yes. No."}],
            "items": [
                aws_item("Yes", 1, "1"),
                aws_item("."),
                aws_item("No", 2, "2"),
                aws_item("."),
            ],
        }
    },
    "google": {
        "results": [
            *(
                {"alternatives": [{"transcript": text, "words": [google_word(text, at)]}]}
                for text, at, _ in SAID
            ),
            {"alternatives": [{"words": [google_word(*said) for said in SAID]}], "channelTag": 0},
        ]
    },
    "azure": {
        "combinedRecognizedPhrases": [{"display": "Yes. No."}],
        "recognizedPhrases": [azure_phrase(*said) for said in SAID],
    },
    "deepgram": {
        "results": {
            "channels": [
                {
                    "alternatives": [
                        {
                            "transcript": text,
                            "words": [
                                {
                                    "word": "x",
                                    "punctuated_word": text,
                                    "start": at,
                                    "end": at + 0.5,
                                    "speaker": int(who),
                                }
                            ],
                        }
                    ]
                }
                for text, at, who in reversed(SAID)
            ]
        }
    },
    "assemblyai": {
        "text": "Yes. No.",
        "words": [
            {"text": text, "start": at * 1000, "end": at * 1000 + 500, "speaker": who}
            for text, at, who in SAID
        ],
    },
    "amivoice": {
        "text": "Yes. No.",
        "code": "",
        "message": "",
        "segments": [
            {
                "results": [
                    {
                        "text": text,
                        "tokens": [
                            {
                                "written": text,
                                "spoken": "x",
                                "starttime": at * 1000,
                                "endtime": at * 1000 + 500,
                                "label": who,
                            }
                        ],
                    }
                ]
            }
            for text, at, who in SAID
        ],
    },
}


@pytest.mark.parametrize("name", SHAPES)
def test_text_times_and_speakers(document, name):
    transcript = document("a.json", json.dumps(SHAPES[name]))
    expected = [("Yes.", 1000, 1500, "1"), ("No.", 2000, 2500, "2")]
    assert [cue[:4] for cue in transcript.cues] == expected
    assert [word[1:] for cue in transcript.cues for word in cue.words] == [
        (1000, 1500),
        (2000, 2500),
    ]
    assert (transcript.source.format, transcript.source.machine_made) == (name, True)


@pytest.mark.parametrize(
    ("data", "cue"),
    [
        ({"text": " yes"}, ("yes", None, None)),
        ({"text": "yes", "words": [{"word": "yes", "start": 1, "end": 2}]}, ("yes", 1000, 2000)),
        ({"transcription": [{"offsets": {"from": 5, "to": 9}, "text": "yes"}]}, ("yes", 5, 9)),
        ({"text": "yes", "chunks": [{"timestamp": [1, None], "text": "yes"}]}, ("yes", 1000, None)),
        (
            {"RecognitionStatus": "Success", "DisplayText": "yes", "Offset": 1e4, "Duration": 1e4},
            ("yes", 1, 2),
        ),
        (
            {
                "combinedPhrases": [],
                "phrases": [{"text": "yes", "offsetMilliseconds": 1, "durationMilliseconds": 2}],
            },
            ("yes", 1, 3),
        ),
        (
            {
                "response": {
                    "results": [
                        {"alternatives": [{"transcript": "yes"}], "result_end_time": {"seconds": 2}}
                    ]
                }
            },
            ("yes", 0, 2000),
        ),
        (
            {
                "results": {
                    "transcripts": [{"transcript": "雨です"}],
                    "items": [aws_item("雨", 1), aws_item("です", 2)],
                }
            },
            ("雨です", 1000, 2500),
        ),
    ],
)
def test_other_layouts(document, data, cue):
    assert [found[:3] for found in document("a.json", json.dumps(data)).cues] == [cue]


@pytest.mark.parametrize(
    "data",
    [
        {"text": "", "segments": []},
        {"totalBilledTime": "3s"},
        {"results": [{"alternatives": [{}]}]},
        {"RecognitionStatus": "NoMatch"},
        {"results": {"transcripts": [{"transcript": ""}], "items": []}},
    ],
)
def test_silence(document, data):
    assert document("a.json", json.dumps(data)).text == ""


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"status": "error", "error": "no audio", "audio_url": "", "text": None}, "no audio"),
        ({"code": "-", "message": "bad key", "text": "", "results": []}, "bad key"),
        ({"RecognitionStatus": "Error"}, "no transcript"),
        ({"error": "quota"}, "no transcript of a known shape"),
        ({"segments": [{"start": 1}]}, "whisper JSON, but is damaged"),
        ({"segments": [{"text": ["a"]}]}, "whisper JSON, but is damaged"),
    ],
)
def test_a_failed_job_is_not_silence(document, data, message):
    with pytest.raises(InputError, match=message):
        document("a.json", json.dumps(data))


def test_mono_saved_as_stereo_counts_once(document):
    phrases = [azure_phrase("Yes.", 1, 1) | {"channel": channel} for channel in (0, 1)]
    transcript = document("a.json", json.dumps({"recognizedPhrases": phrases}))
    assert transcript.text == "Yes."
    assert "same text" in transcript.source.warnings[0]


def test_json3(document):
    automatic = [{"utf8": "add", "acAsrConf": 0}, {"utf8": " water", "tOffsetMs": 400}]
    events = [
        {"tStartMs": 0, "dDurationMs": 9000, "id": 1},
        {"tStartMs": 100, "dDurationMs": 900, "segs": automatic},
        {"tStartMs": 990, "aAppend": 1, "segs": [{"utf8": "\n"}]},
    ]
    transcript = document("a.en.json3", json.dumps({"events": events}))
    assert transcript.cues == (
        ("add water", 100, 1000, None, (("add", 100, 500), ("water", 500, 1000))),
    )
    assert transcript.source.machine_made
    uploaded = {"events": [{"tStartMs": 0, "segs": [{"utf8": "add water"}]}]}
    assert not document("a.json3", json.dumps(uploaded)).source.machine_made


def test_nlp(document):
    content = "token|speaker|ts|endTs|punctuation\nYes|1|1|1.5|,\nsir|1|||.\nNo|2|2|2.5|\n"
    cues = document("a.nlp", content).cues
    assert [cue[:4] for cue in cues] == [("Yes, sir.", 1000, 1500, "1"), ("No", 2000, 2500, "2")]
