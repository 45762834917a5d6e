"""One file that holds all that an owner would miss, and putting it back."""
