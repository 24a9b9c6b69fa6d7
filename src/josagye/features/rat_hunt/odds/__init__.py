"""A party's chances against the rat."""
