"""Polling, sending, and waking on time."""
