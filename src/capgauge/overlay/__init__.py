"""Live captions for a person: the window, the terminal and the files that they are saved to."""
