"""Results as terminal text, JSON, HTML, Markdown and spreadsheets."""
