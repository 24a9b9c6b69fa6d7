"""활쏘기: a game that the product does not have, written as a feature would be."""
