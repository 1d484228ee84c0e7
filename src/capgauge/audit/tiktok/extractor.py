"""Every request to TikTok, made through yt-dlp as an anonymous visitor."""

import math
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from http import HTTPStatus
from typing import IO, Any, NamedTuple, NoReturn
from urllib.parse import urlsplit

from yt_dlp import YoutubeDL
from yt_dlp.extractor.tiktok import TikTokIE, TikTokVMIE
from yt_dlp.networking import Response
from yt_dlp.networking.exceptions import HTTPError, RequestError, TransportError
from yt_dlp.utils import ExtractorError, UnsupportedError, int_or_none, traverse_obj

from capgauge.audit.tiktok.links import Target, classify, is_under
from capgauge.audit.tiktok.rows import (
    BLOCKED,
    CAPTION_DOWNLOAD_FAILED,
    EXTRACTION_FAILED,
    NOT_PUBLIC,
    VIDEO_UNAVAILABLE,
    NoCaptionsError,
)
from capgauge.audit.tiktok.tracks import Offer
from capgauge.formats.limits import MEGABYTE
from capgauge.sets.privacy import without_folders

PAUSE_SECONDS = 2.0  # before each request but the first
_TIMEOUT_SECONDS = 30
_FILE_HOSTS = (
    *("tiktok.com", "tiktokv.com", "tiktokv.us", "tiktokv.eu"),
    *("tiktokcdn.com", "tiktokcdn-us.com", "tiktokcdn-eu.com"),
)
# A forbidden page is a block. A forbidden file is only a signed link that did not hold.
_PAGE_STATUSES = {403: BLOCKED, 404: VIDEO_UNAVAILABLE, 410: VIDEO_UNAVAILABLE}
_PRIVATE_CODES = (10216, 10222)  # a private post, a private account
# This one code stands for a block, and for a video that is deleted, private or withheld in the
# region. For a video, its message gives the cause.
_MIXED_CODE = 10204
_PRIVATE_SIGNS = ("self_see", "friend", "privacy", "private", "secret")
_BLOCK_SIGNS = re.compile(r"^$|(?<![a-z])ip(?![a-z])|captcha|verif|frequen|too.many|rate.limit")


class Page(NamedTuple):
    url: str
    author: str | None
    seconds: float | None
    offer: Offer
    media_urls: list[str]
    """Files with the video's own sound, the best for listening first."""


class _VideoIE(TikTokIE):  # type: ignore[misc]
    """yt-dlp's result drops each track's origin and echoes the id asked for, so keep the record."""

    detail: Mapping[str, Any]

    def _get_universal_data(self, webpage: str, display_id: str) -> Any:
        data = super()._get_universal_data(webpage, display_id)
        self.detail = traverse_obj(data, ("webapp.video-detail", {dict})) or {}
        return data

    def _solve_challenge_and_set_cookies(self, webpage: str) -> NoReturn:
        raise NoCaptionsError(BLOCKED, "TikTok sent a challenge, or some other page.")


class _Silence:
    """yt-dlp's messages advise options that this program does not have."""

    def debug(self, message: str) -> None:
        pass

    warning = error = debug


@contextmanager
def visiting() -> Iterator["Visitor"]:
    settings = {
        "logger": _Silence(),
        "cachedir": False,
        "geo_bypass": False,
        "socket_timeout": _TIMEOUT_SECONDS,
        "sleep_interval_requests": PAUSE_SECONDS,
    }
    with YoutubeDL(settings, auto_init=False) as downloader:
        yield Visitor(downloader)


class Visitor:
    def __init__(self, downloader: YoutubeDL) -> None:
        self._downloader = downloader
        self._videos = _VideoIE(downloader)

    def follow(self, short_link: str) -> Target:
        """Where a short link leads, which may be anywhere."""
        self._downloader.cookiejar.clear()
        try:
            reached = TikTokVMIE(self._downloader).extract(short_link)["url"]
        except UnsupportedError:
            reached = short_link
        except ExtractorError as error:
            reached = error.cause.response.url if isinstance(error.cause, HTTPError) else ""
            if "/video/" not in reached:  # else the video's own page will say what is wrong
                raise _page_failure(error) from error
        path = urlsplit(reached).path.rstrip("/")
        if path == "/login":
            raise NoCaptionsError(NOT_PUBLIC, "TikTok asks for a login to show it.")
        if not path and is_under(urlsplit(reached).hostname, _FILE_HOSTS):
            reached = short_link  # an expired one leads to the front page
        if not (target := classify(reached)).video_id:
            raise NoCaptionsError(VIDEO_UNAVAILABLE, "The short link leads to no video.")
        return target

    def page(self, target: Target) -> Page:
        # A page's own cookies last for its files, which are refused without them, and no longer.
        self._downloader.cookiejar.clear()
        self._videos.detail = {}
        try:
            info = self._videos.extract(target.url)
        except ExtractorError as error:
            raise _refusal(self._videos.detail) or _page_failure(error) from error
        record = self._videos.detail["itemInfo"]["itemStruct"]
        if str(record.get("id")) != target.video_id:
            raise NoCaptionsError(EXTRACTION_FAILED, "The page is not of the video asked for.")
        if not isinstance(record.get("video"), dict):
            raise NoCaptionsError(EXTRACTION_FAILED, "The page holds no record of the video.")
        seconds = max(info.get("duration") or 0, 0) or None
        return Page(target.url, info.get("uploader"), seconds, Offer.of(record), _media_urls(info))

    def download(self, url: str, page: Page, into: IO[bytes], most_bytes: int) -> None:
        """Copy a file that a page names."""
        _check_host(url)
        headers = {"Referer": page.url, "Accept-Encoding": "identity"}
        try:
            with self._videos._request_webpage(url, None, headers=headers) as response:
                _check_host(response.url)
                _copy(response, into, most_bytes)
        except ExtractorError as error:
            raise _request_failure(error.cause, CAPTION_DOWNLOAD_FAILED) from error
        except RequestError as error:
            raise _request_failure(error, CAPTION_DOWNLOAD_FAILED) from error


def _copy(response: Response, into: IO[bytes], most_bytes: int) -> None:
    promised = int_or_none(response.headers.get("Content-Length")) or 0
    while max(promised, into.tell()) <= most_bytes and (chunk := response.read(MEGABYTE)):
        into.write(chunk)
    if max(promised, into.tell()) > most_bytes:
        limit = f"The file is over the limit of {most_bytes // MEGABYTE} MB."
        raise NoCaptionsError(CAPTION_DOWNLOAD_FAILED, limit)
    if into.tell() < promised and not response.headers.get("Content-Encoding"):
        # Half a caption file still reads, and its missing words would count as errors.
        raise NoCaptionsError(CAPTION_DOWNLOAD_FAILED, "The download was cut short.")


def _check_host(url: str) -> None:
    try:
        parts = urlsplit(url)
        is_plain = parts.scheme == "https" and parts.netloc.lower() == parts.hostname
    except ValueError:
        is_plain = False
    if not is_plain or "\\" in parts.netloc or not is_under(parts.hostname, _FILE_HOSTS):
        reason = "The file is not on one of TikTok's own https hosts."
        raise NoCaptionsError(CAPTION_DOWNLOAD_FAILED, reason)


def _media_urls(info: Mapping[str, Any]) -> list[str]:
    """The format without a picture is the post's music, which need not hold the speech."""
    videos = [each for each in info["formats"] if "none" not in (each["acodec"], each["vcodec"])]
    # Every browser plays H.264.
    videos.sort(key=lambda each: (each["vcodec"] != "h264", each.get("filesize") or math.inf))
    return [each["url"] for each in videos]


def _refusal(detail: Mapping[str, Any]) -> NoCaptionsError | None:
    """What a page's own status says, where it has one."""
    if not (code := int_or_none(detail.get("statusCode"))):
        return None
    message = str(detail.get("statusMsg") or "").lower()[:100]
    said = f"(TikTok's code {code}{f': {message}' if message else ''})"
    if code in _PRIVATE_CODES or any(sign in message for sign in _PRIVATE_SIGNS):
        return NoCaptionsError(NOT_PUBLIC, f"The video is private {said}.")
    if code == _MIXED_CODE and _BLOCK_SIGNS.search(message):
        reason = f"TikTok refuses this address {said}."
        return NoCaptionsError(BLOCKED, reason, ambiguous=not message)
    return NoCaptionsError(VIDEO_UNAVAILABLE, f"The video is not available {said}.")


def _page_failure(error: ExtractorError) -> NoCaptionsError:
    if isinstance(error.cause, HTTPError) and error.cause.status in _PAGE_STATUSES:
        return _request_failure(error.cause, _PAGE_STATUSES[error.cause.status])
    if isinstance(error.cause, RequestError):
        return _request_failure(error.cause, EXTRACTION_FAILED)
    if any(sign in error.orig_msg for sign in ("requiring login", "Log in")):
        return NoCaptionsError(NOT_PUBLIC, "TikTok asks for a login to show it.")
    return NoCaptionsError(EXTRACTION_FAILED, "The page cannot be read. A newer yt-dlp may help.")


def _request_failure(cause: BaseException | None, status: str) -> NoCaptionsError:
    if isinstance(cause, HTTPError):
        status = BLOCKED if cause.status == HTTPStatus.TOO_MANY_REQUESTS else status
        return NoCaptionsError(status, f"TikTok answered with HTTP {cause.status}.")
    offline = isinstance(cause, TransportError)
    reason = f"The request failed: {without_folders(str(cause))[:200]}"
    return NoCaptionsError(status, reason, offline=offline)
