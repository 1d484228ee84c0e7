"""Audio to caption events."""
