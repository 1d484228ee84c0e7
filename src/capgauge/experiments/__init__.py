"""Replay, drafting, sweeps and the gate."""
