"""Sauvemoi in the console and on the rehearsal page."""
