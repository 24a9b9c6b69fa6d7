"""One module for each kind of tab: its columns, and how its rows become part of the model."""
