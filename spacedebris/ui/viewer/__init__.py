"""Watching a recording, in a window or as a video file."""
