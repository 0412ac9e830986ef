"""The Rules tab."""
