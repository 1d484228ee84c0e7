"""Fetching captions, judgements and corrections."""
