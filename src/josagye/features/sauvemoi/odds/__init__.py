"""A build's chances in a duel."""
