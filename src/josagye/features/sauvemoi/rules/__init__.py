"""Sauvemoi: duels, skills and the daily map."""
