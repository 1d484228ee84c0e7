"""Whisper on CTranslate2. Its modules import the speech runtime, so they load on first use."""
