"""josagye (조사계): a referee bot for Korean role-play communities."""
