"""Whether to believe an answer: what the change did, and what the trained bots make of it."""
