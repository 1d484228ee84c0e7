"""A report as one HTML file that needs no network."""

from capgauge.reports.page.assembly import html_page

__all__ = ["html_page"]
