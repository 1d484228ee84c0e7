"""The web page for transcribing, proofreading and judging."""
