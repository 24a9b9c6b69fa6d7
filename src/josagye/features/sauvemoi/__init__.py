"""Sauvemoi: two factions duel for the cells of a daily map."""
