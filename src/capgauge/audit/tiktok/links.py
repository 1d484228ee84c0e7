"""What an input names: a video, a short link that leads somewhere, or nothing to fetch."""

import re
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import urlsplit

from capgauge.audit.tiktok.rows import INVALID_INPUT, NOT_TIKTOK, UNSUPPORTED_URL, NoCaptionsError
from capgauge.formats.ids import is_rounded

LONGEST_INPUT = 4096  # a link with every tracking parameter takes about 1,500

# A link ends where share text or the next cell begins, which in Japanese is without a space.
_LINK = re.compile(
    r"(?:https?://|(?<![\w./@-])(?:www\.|(?:[a-z0-9-]{1,63}\.){1,4}[a-z]{2,24}/))"
    r"""(?:(?!https?://)[\w.~:/?#@!$&*+=%-]|(?<==)https?://)+""",
    re.ASCII | re.IGNORECASE,
)
_NUMBER = re.compile(r"(?<![\w./@=-])(?:\d{15,20}|\d(?:[.,]\d+)?[Ee]\+1[5-9])(?![\w/-])", re.ASCII)
_VIDEO_PATH = re.compile(
    r"/(?:(?:@[^/]*/|share/)?video|embed(?:/v2)?|player/v1|v)/([0-9]{1,20})(?:\.html)?/*", re.I
)
_SHORT_HOSTS = ("vm.tiktok.com", "vt.tiktok.com")
_SITES = ("tiktok.com", "tiktokv.com")


class Target(NamedTuple):
    url: str
    """What to ask for. It is built anew, so nothing else that was typed is ever sent."""
    video_id: str | None = None
    """None for a short link."""


def video_url(video_id: str, author: str | None = None) -> str:
    handle = author if author and re.fullmatch(r"[\w.-]+", author, re.ASCII) else "_"
    return f"https://www.tiktok.com/@{handle}/video/{video_id}"


def is_under(host: str | None, domains: tuple[str, ...]) -> bool:
    return f".{host}".endswith(tuple(f".{domain}" for domain in domains))


def links_in(text: str) -> list[str]:
    return [link.rstrip(".!?:*") for link in _LINK.findall(_narrow(text))]


def ids_in(text: str) -> list[str]:
    """The long numbers outside any link, rounded ones too."""
    return _NUMBER.findall(_LINK.sub(" ", _narrow(text)))


def _narrow(text: str) -> str:
    return normalize("NFKC", text)


def looks_rounded(number: str) -> bool:
    """A spreadsheet shows a long number as 7.05E+18, or keeps 15 digits and adds zeros."""
    return is_rounded(number) or (len(number) > 17 and not number[15:].strip("0"))


def classify(text: str) -> Target:
    """The target of a link or id, with any words around it. Nothing is asked of the network."""
    if len(text) > LONGEST_INPUT:
        raise NoCaptionsError(INVALID_INPUT, f"It is over {LONGEST_INPUT:,} characters long.")
    refusals = []
    for link in links_in(text):
        try:
            return _link_target(link)
        except NoCaptionsError as refusal:
            refusals.append(refusal)
    if refusals:
        raise refusals[0]
    if not (numbers := ids_in(text)):
        raise NoCaptionsError(INVALID_INPUT, "It is neither a link nor a video id.")
    if looks_rounded(numbers[0]):
        raise NoCaptionsError(INVALID_INPUT, "A spreadsheet has rounded this id. Give the link.")
    return Target(video_url(numbers[0]), numbers[0])


def target_of(text: str) -> Target | None:
    try:
        return classify(text)
    except NoCaptionsError:
        return None


def _link_target(link: str) -> Target:
    parts = urlsplit(link if re.match("https?://", link, re.I) else f"https://{link}")
    host, path = (parts.hostname or "").rstrip("."), parts.path.replace("%40", "@")
    if not host:
        raise NoCaptionsError(INVALID_INPUT, "The link names no site.")
    if not is_under(host, _SITES):
        raise NoCaptionsError(NOT_TIKTOK, "The link is to another site.")
    if video := _VIDEO_PATH.fullmatch(path):
        return Target(video_url(video[1]), video[1])
    if host in _SHORT_HOSTS and (short := re.fullmatch(r"/(\w+)/*", path)):
        return Target(f"https://{host}/{short[1]}/")
    if short := re.fullmatch(r"/t/(\w+)/*", path):
        return Target(f"https://www.tiktok.com/t/{short[1]}/")
    what = "a photo post" if "/photo/" in path else "a profile, a search or some other page"
    raise NoCaptionsError(UNSUPPORTED_URL, f"The link is to {what}, not to one video.")
