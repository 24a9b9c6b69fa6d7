"""One folder for each feature. None imports another, and only the wiring imports them."""
