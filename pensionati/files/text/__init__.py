"""Text as people and their programs write it: encodings, spelling, TOML and JSON."""
