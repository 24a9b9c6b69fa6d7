"""The pure engine; see docs/battles.md."""
