"""The rules. Games are pure: no I/O, no clock, no sentences, no platform or database types."""
