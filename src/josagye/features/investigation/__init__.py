"""조사: places and points, examined alone or in a party."""
