"""Score captions fairly, find the errors that change the meaning, and decide what ships."""
