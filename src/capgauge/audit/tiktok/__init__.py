"""TikTok's public captions, fetched or imported from an export, as a run of a set."""

from capgauge.audit.tiktok.exports import import_export, is_export
from capgauge.audit.tiktok.fetching import fetch
from capgauge.audit.tiktok.rows import Row, Summary

__all__ = ["Row", "Summary", "fetch", "import_export", "is_export"]
