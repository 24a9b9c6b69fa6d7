"""The parts of `josagye init` and `josagye doctor`."""
