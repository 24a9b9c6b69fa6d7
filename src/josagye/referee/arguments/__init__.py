"""Typed arguments: a handler says which kinds it `takes`, and is given their values."""
