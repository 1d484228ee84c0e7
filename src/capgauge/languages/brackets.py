"""What stands in a pair of brackets: a sound, a time, a reading, a direction, a name or speech."""

import re
from typing import Literal, NamedTuple

from capgauge.languages.speaker_labels import ABBREVIATION, TIME, could_be_a_name, is_role
from capgauge.languages.working import CJK

Role = Literal["speech", "tag", "annotation", "label", "reading"]
"""A `tag` is never speech. The last three may be."""

_NOUNS = frozenset(
    """applause laughter laugh music noise silence inaudible unintelligible indistinct crosstalk
    cross-talk cheer cough sigh gasp static chatter pause beep bleep audio sound footsteps thunder
    gunshot gunshots explosion unclear indiscernible incomprehensible laughs sic phonetic
    applaudissements rires rire musique aplausos risas música risos musik applaus lachen gelächter
    beifall applausi risate musica muziek gelach аплодисменты смех музыка 박수 웃음 음악 환호
    तालियाँ हँसी संगीत تصفيق ضحك موسيقى""".split()
)
_ACTION = re.compile(
    r"""(?:laugh|chuckl|giggl|sigh|gasp|cough|sneez|sniffl?|sobb?|groan|grunt|moan|scream|shout
    |yell|whisper|mumbl|mutter|murmur|cheer|applaud|clapp?|boo|whistl|humm?|yawn|snor|snort|scoff
    |exhal|inhal|pant|stammer|stutter|bark|meow|growl|chirp|howl|roar|beep|buzz|honk|slamm?|knock
    |creak|thudd?|rumbl|rustl|clatter|chatter|chim|blar|wail|screech|squeak|sing|ring|cry|cri
    |vibrat|click|tick|rattl|crackl|splash|whoosh|hiss|revv?|shatter|squeal|whimper|breath|retch)
    (?:e?s|ing)""",
    re.VERBOSE,
)
_DESCRIBING = frozenset(
    """audience crowd all both everyone people background foreign language soft loud light gentle
    upbeat dramatic tense sad calm ominous suspenseful instrumental theme intro outro piano guitar
    rock jazz scattered sustained nervous long short blank no playing plays continues stops fades
    ends starts softly loudly speaking speaks speech overlapping voices distant and in of door
    phone clears clearing throat opens closes""".split()
)
_PHRASE = re.compile(r"clear(?:s|ing) (?:\w+ )?throat|foreign language|^door (?:opens|closes)$")
_CJK_TAG = re.compile(
    r"""(?:会場|場内|一同|観客|聴衆|观众|觀眾|全场|全場|众人|眾人|背景)?の?
    (?:(?:[苦爆大微失冷]?笑い?|泣き?|拍手|歓声|音楽|bgm|効果音|雑音|無音|沈黙|咳払い|咳嗽?
        |せき(?:ばらい|払い)?|ため息|溜め?息|悲鳴|チャイム|ざわめき|どよめき|不明瞭?|聞き取れず
        |聞き取り不能|聴取不能|鼓掌|音[乐樂]|欢呼|歡呼|[叹嘆]气|嘆氣|沉默|[噪杂雜]音|[听聽]不清楚?
        |哭泣?|掌[声聲])[声聲]?[と和与與及]?)+
    | .{1,12}(?:[ぁ-ゖー][音声]|(?:足|物|着信|通知|爆発|警告|電子)音
        |[铃鈴门門叫步枪槍雷雨风風][声聲])""",
    re.VERBOSE,
)
_DIRECTION = re.compile(
    r"""(?:to|into|as|in|speak(?:s|ing)?(?:\ in)?)\ [A-Z]\w*(?:\ [A-Z]\w*)?
    | (?i: (?:\w+\ )? (?:off|on|over|via|through)[\ -](?:the\ )?
           (?:screen|camera|stage|mic|microphone|phone|telephone|radio|tv|video|intercom|speaker|pa)
         | v\.?o\.?|o\.?s\.?|voice-?\ ?over|cont['’]?d|continued|aside|sp\??|ph|no\ (?:audio|sound)
         | (?:soft|loud|quiet|angri|nervous|sarcastical|gent|weak|sad|faint)ly )""",
    re.VERBOSE,
)
# Words that show speech, or that recognisers invent, and that no description of a sound has.
_SPOKEN = frozenset(
    """i you we me us my your our not no never don't doesn't didn't can't won't isn't i'm it's
    that's you're we're let's yes okay hello please thank thanks bye goodbye subscribe subtitles
    subtitle subtitled captions captioning translated transcribed transcript copyright
    www""".split()
)
_SPOKEN_CJK = re.compile(
    "です|ます|ません|ました|ない|ください|ありがと|字幕|[谢謝]|[订訂][阅閱]|[不没沒别別请請我你]"
)
_GRAMMAR = frozenset(
    """he she it they who which that is was are were and or but like with for the a an his her
    their just even if including excluding depending assuming according during using""".split()
)
_VERBS = frozenset("is was are were has have had will would can could should must do did".split())
_SUBJECTS = ("the", "a", "he", "she", "they")
_PARTICIPLE = re.compile(r"(?!morning|evening|meeting|during|according|\w*thing$)\w{3,}ing")
_TIMES = re.compile(
    rf" ?(?:{TIME}|\d+(?:\.\d+)?s)(?: ?(?:-+>|[-–→]) ?(?:{TIME}|\d+(?:\.\d+)?s))? ?"
)
_MARKER = re.compile(r"<(?:[A-Za-z_/][\w/-]*|\|[^|]*\|)>")  # <unk>, <crosstalk>, <|zh|>
_READING = re.compile(
    r"(?<=[\u3400-\u9fff々〆ヶ])[(（《](?:[ぁ-ゖー・]+|[ァ-ヺー・]+"
    r"|(?=[a-z ]*[āáǎàēéěèīíǐìōóǒòūúǔùǖǘǚǜ])[a-zà-ǜ ]+)[)）》]"
)
_SENTENCE_END = r"""[.!?。！？．؟।…]["'”’」』]?"""
_ENDS_SENTENCE = re.compile(rf"(?:{_SENTENCE_END}|>>|＞＞|≫|(?<!\S)[-–—])[)）］]?$")
_ABBREVIATED = re.compile(rf"(?:{ABBREVIATION}|\.)\.$")
_HOLDS_SENTENCE = re.compile(rf"{_SENTENCE_END}\s*$")
_NEW_START = re.compile(r"""[\s"'“‘♪♫♬]*+(?:$|[-–—\[(]|(?P<letter>\w))""")
_BEFORE_A_TURN = " \t\n\r\u3000♪♫♬\"'“‘「『"
_CJK = re.compile(f"[{CJK}]")
_LOOK_BACK = 200
_LONGEST_TAG = 5  # words
_LONGEST_DESCRIPTION = 10
_SHORT = 3  # words
_SHORT_CJK = 8  # characters


class Bracket(NamedTuple):
    text: str
    start: int
    end: int
    shape: str
    """`square`, `round` or `other`."""
    opens: bool
    """It stands where a sentence or a turn starts."""

    def role(self, *, is_hypothesis: bool, among_names: bool) -> Role:
        """`among_names` says that the text has named a speaker in brackets before."""
        content = self.text[self.start + 1 : self.end - 1].strip()
        words = re.findall(r"[^\s_,.:;!?、。！？・&/\d]+", content.casefold().replace("’", "'"))
        is_square = self.shape == "square"
        if _MARKER.fullmatch(self.text, self.start, self.end):
            return "tag"
        if _TIMES.fullmatch(content) and (is_square or ":" in content):
            return "annotation" if self.shape == "round" else "tag"
        if _names_a_sound(words) and (is_square or content[-1] not in "!?！？"):  # (Cheers!)
            return "tag" if is_square or self.opens else "annotation"
        if _READING.match(self.text, self.start):
            return "reading"
        if self.shape == "other":
            return "annotation" if _is_short_sound(words) else "speech"
        if not words:
            return "annotation" if is_square else "speech"
        if _DIRECTION.fullmatch(content):
            return "annotation"
        is_cjk = bool(_CJK.search(content))
        is_sentence = bool(_HOLDS_SENTENCE.search(content)) and not _ABBREVIATED.search(
            content[-10:]
        )
        is_spoken = not _SPOKEN.isdisjoint(words) or bool(is_cjk and _SPOKEN_CJK.search(content))
        is_short = len(content) <= _SHORT_CJK if is_cjk else len(words) <= _SHORT
        if not is_square:
            is_sentence |= self.opens and bool(
                re.match(_SENTENCE_END, self.text[self.end : self.end + 1])
            )
            if is_sentence or is_spoken or (content.endswith(".") and not content.isupper()):
                return "speech"
            return self._round_role(content, words, is_hypothesis, among_names)
        # Japanese subtitles put narration in full-width square brackets.
        if self.text[self.start] == "［" and is_cjk and (is_spoken or is_sentence or not is_short):
            return "speech"
        if is_role(content):
            return "label"
        is_innocent = not is_spoken and (_describes(words) or (is_short and not is_sentence))
        return "annotation" if is_innocent or not is_hypothesis else "speech"

    def _round_role(
        self, content: str, words: list[str], is_hypothesis: bool, among_names: bool
    ) -> Role:
        following = _NEW_START.match(self.text, self.end)
        letter = following["letter"] or "" if following else ""
        starts_anew = following is not None and not letter.islower() and not letter.isdigit()
        if _CJK.search(content):
            opens = self.opens or self.text[self.start - 1].isspace()
            is_name = len(content) <= _SHORT_CJK and could_be_a_name(content)
            if is_name and (opens or (among_names and not re.search("[ぁ-ゖ]", content))):
                return "label"
            return "annotation" if opens and not is_hypothesis else "speech"
        if _is_short_sound(words) or (_describes(words) and (self.opens or starts_anew)):
            return "annotation"
        is_set_apart = self.opens or among_names or letter.isupper()
        if is_role(content) or (is_set_apart and len(words) <= _SHORT and could_be_a_name(content)):
            return "label"
        is_shouted = content.isupper() and len(words) > 1 and not letter.isupper()
        is_aside = is_shouted or (self.opens and starts_anew)
        return "annotation" if is_aside and not is_hypothesis else "speech"


def is_opening(text: str, start: int, opened: set[int]) -> bool:
    """Whether a sentence or turn starts at `start`. One does after each offset in `opened`."""
    first = max(start - _LOOK_BACK, 0)
    before = text[first:start].rstrip(_BEFORE_A_TURN)
    if not opened.isdisjoint(range(first + len(before), start + 1)):
        return True
    return bool(_ENDS_SENTENCE.search(before[-5:])) and not _ABBREVIATED.search(before[-10:])


def _names_a_sound(words: list[str]) -> bool:
    """Whether every word belongs to a sound tag, as in (audience laughing)."""
    if not words or len(words) > _LONGEST_TAG:
        return False
    if _CJK_TAG.fullmatch("".join(words)):
        return True
    others = [word for word in words if not _is_sound(word)]
    has_sound = len(others) < len(words) or bool(_PHRASE.search(" ".join(words)))
    return has_sound and words[0] not in ("and", "of") and _DESCRIBING.issuperset(others)


def _is_sound(word: str) -> bool:
    return word in _NOUNS or bool(_ACTION.fullmatch(word))


def _is_short_sound(words: list[str]) -> bool:
    """Anything can make a sound: (dog barks), (Maria laughs nervously)."""
    is_bare = len(words) <= _SHORT and _GRAMMAR.isdisjoint(words) and _SPOKEN.isdisjoint(words)
    return is_bare and any(map(_ACTION.fullmatch, words))


def _describes(words: list[str]) -> bool:
    """Whether this reads as something heard or seen: (phone vibrating on the table)."""
    is_happening = any(map(_PARTICIPLE.fullmatch, words[1:3]))
    is_heard = any(map(_is_sound, words)) or bool(_PHRASE.search(" ".join(words)))
    is_clause = not _VERBS.isdisjoint(words) or (words[0] in _GRAMMAR and words[0] not in _SUBJECTS)
    return len(words) <= _LONGEST_DESCRIPTION and not is_clause and (is_heard or is_happening)
