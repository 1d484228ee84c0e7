"""Tokens and same-speech rules."""
