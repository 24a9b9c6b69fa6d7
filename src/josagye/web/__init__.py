"""The two pages: the rehearsal stage and the operators' console."""
