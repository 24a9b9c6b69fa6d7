"""The rehearsal page: a timeline on the embedded platform."""
