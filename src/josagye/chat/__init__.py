"""Text to commands, and events to Korean."""
