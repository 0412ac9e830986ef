"""The Game tab."""
