"""The usual names of a table's columns, as `column_key` spells them."""

import re
from collections.abc import Iterable
from unicodedata import normalize


def _names(names: str) -> tuple[str, ...]:
    return tuple(names.split())


# Where a table has several columns of a kind, the earliest name here is taken.
ID = _names(
    "id utteranceid uttid utt uid key clipid segmentid sampleid videoid audioid fileid "
    "recordingid itemid 発話id 音声id 番号 编号 編號 序号"
)
AUDIO = _names(
    "audio audiofilepath audiopath audio/path audiofile audiofilename wav wavpath wavfilename "
    "filename filepath file path ファイル名 音声ファイル 文件名 檔名"
)
WEAK_ID = _names("clip video recording item name segment sample")
TEXT = _names(
    "text transcript transcription sentence caption captions subtitle subtitles utterance "
    "テキスト 文字起こし 書き起こし 字幕 文本"
)
_VARIANTS = _names(
    "rawtext normalizedtext rawtranscription textnormalized textoriginal content 内容"
)
LANGUAGE = _names("language lang languagecode locale 言語 语言 語言")
SPEAKER = _names("speaker speakerid 話者 说话人")
START = _names("start starttime begin startseconds startms 開始 开始")
END = _names("end endtime stop endseconds endms 終了 结束")
DURATION = _names("duration dur durationms")

_OF_TEXT = (
    "(?:text|transcript|transcription|sentence|caption|subtitle|output"
    "|文|テキスト|データ|字幕|文本)?s?"
)
_REFERENCE = re.compile(
    "(?:reference|ref|groundtruth|truth|gt|gold|goldstandard|target|human|manual|correct|true"
    f"|expected|actual|正解|参照|参考|參考|标注|標註|人工|人手|リファレンス){_OF_TEXT}"
)
_HYPOTHESIS_WORD = "hypothesis|hypotheses|hyp|hypo|prediction|predicted|pred|asr|stt"
_RESULT_WORD = "認識結果|仮説|识别结果|識別結果|辨識結果"
_HYPOTHESIS = re.compile(
    f"(?:{_HYPOTHESIS_WORD}|output|auto|automatic|machine|generated|recogni[sz]ed"
    f"|{_RESULT_WORD}|認識|音声認識|自動|出力|識別|识别|预测){_OF_TEXT}"
    "|(?:model|system)(?:output|text|transcript)"
)
# hyp_whisper, Hypothesis 2, google_pred, 認識結果A, Whisperの認識結果
_ONE_SYSTEM = re.compile(
    rf"(?i)(?:{_HYPOTHESIS_WORD})s?(?:[\s_.:(-].*|\d+)|.*[\s_.-](?:{_HYPOTHESIS_WORD})s?"
    rf"|.*(?:{_RESULT_WORD})(?:{_OF_TEXT}[\s_(（【-]*[A-Za-zＡ-Ｚ\d①-⑳新旧].*|[(（].*)?"
)
_ABOUT_A_SYSTEM = re.compile(
    r"(?i).*[\s_.-](?:id|model|name|system|engine|version|lang|language|status|file|path)"
)
_OTHERS = frozenset((*ID, *AUDIO, *TEXT, *LANGUAGE, *SPEAKER, *START, *END))
# As often the header of a verdict, a setting or a system's name as of a transcript.
_VAGUE = _names(
    "target human manual correct true expected actual gold asr stt output auto automatic machine "
    "generated 正解 参照 参考 參考 人工 人手 認識 自動 出力"
)
_ABOUT_AN_ITEM = re.compile(
    r"""(?:tag|categor|group|split|set|dataset|source|domain|topic|genre|note|comment|remark|title
    |description|gender|sex|age|accent|dialect|region|country|author|user|channel|session|device
    |model|engine|system|provider|version|status|error|date|time|created|updated|url|link|email
    |offset|duration|translation|prompt|備考|备注|メモ|タグ|标签|タイトル|标题)(?:y|ies|s|at|name)?
    |.*(?:id|name|url|path|file|date|type|code|status|email)""",
    re.VERBOSE,
)
_A_SYSTEM = re.compile(
    r"""whisper|google|azure|amazon|aws|deepgram|assembly|speechmatics|wav2vec|hubert|parakeet|canary
    |conformer|zipformer|paraformer|sensevoice|vosk|kaldi|nemo|gpt|gemini|model|system|result|output
    |baseline|decod|recogni|transcri|text|caption|^(?:new|old|after|before|ours|rev|run\d*|v\d+)$""",
    re.VERBOSE,
)


def column_key(name: str) -> str:
    """What is left of a header when case, spaces and separators are ignored."""
    return re.sub(r"[\s_.:()-]+", "", normalize("NFKC", name).casefold())


def is_reference(name: str) -> bool:
    return bool(_REFERENCE.fullmatch(column_key(name)))


def is_hypothesis(name: str) -> bool:
    if _HYPOTHESIS.fullmatch(column_key(name)):
        return True
    return (
        len(name) < 60 and bool(_ONE_SYSTEM.fullmatch(name)) and not _ABOUT_A_SYSTEM.fullmatch(name)
    )


def is_text(name: str) -> bool:
    return column_key(name) in TEXT


def is_variant_of_text(name: str) -> bool:
    """Such a column is read only where none is headed plainly as text."""
    return column_key(name) in _VARIANTS


def holds_text(name: str) -> bool:
    return is_text(name) or is_variant_of_text(name) or is_reference(name) or is_hypothesis(name)


def is_vague(name: str) -> bool:
    return column_key(name) in _VAGUE


def is_known(name: str) -> bool:
    """Whether the header says what its column holds."""
    key = column_key(name)
    return key in (*_OTHERS, *WEAK_ID) or holds_text(name) or bool(_ABOUT_AN_ITEM.fullmatch(key))


def names_a_system(name: str) -> bool:
    return bool(_A_SYSTEM.search(column_key(name)))


def count_known(names: Iterable[str], also: Iterable[str] = ()) -> int:
    """How many of a row's cells are usual headers, or among `also`."""
    known = _OTHERS | {column_key(name) for name in also}
    short = {name.strip() for name in names if len(name) < 100}
    return sum(column_key(name) in known or holds_text(name) for name in short)
