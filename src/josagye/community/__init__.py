"""What a community keeps whatever it plays: its characters and factions, and what they hold."""
