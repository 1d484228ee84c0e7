"""Decoding and capture."""
