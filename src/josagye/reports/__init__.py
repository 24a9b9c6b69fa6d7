"""What is read off a community's records: logs, tallies, backups, the rulebook and the odds."""
