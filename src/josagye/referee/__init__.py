"""Who may do what, which game a command belongs to, and the one transaction that handles it."""
