"""What people read outside the chat: logs, tallies, the rulebook and odds."""
