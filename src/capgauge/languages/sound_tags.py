"""Telling a described sound, such as (audience laughing), from words that were spoken."""

import re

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
    |creak|thudd?|rumbl|rustl|clatter|chatter|chim|blar|wail|screech|squeak|sing|ring|cry|cri)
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
_SPOKEN = frozenset(
    """i you he she it we they who which that not no never is was are were and or but like with for
    the a my your his her our their just even""".split()
)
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
_LONGEST_DESCRIPTION = 5  # words


def is_sound_tag(content: str) -> bool:
    """Whether the text inside a pair of brackets describes a sound."""
    words = re.findall(r"[^\s_,.:;!?、。・&/\d]+", content.casefold())
    if not words or len(words) > _LONGEST_DESCRIPTION:
        return False
    if _CJK_TAG.fullmatch("".join(words)):
        return True
    sounds = [word in _NOUNS or bool(_ACTION.fullmatch(word)) for word in words]
    if words[0] not in ("and", "of") and (any(sounds) or _PHRASE.search(" ".join(words))):
        unknown = [w for w, sound in zip(words, sounds, strict=True) if not sound]
        if _DESCRIBING.issuperset(unknown):
            return True
    # Anything can make a sound: (dog barks), (Maria laughs nervously).
    return len(words) <= 3 and _SPOKEN.isdisjoint(words) and any(map(_ACTION.fullmatch, words))
