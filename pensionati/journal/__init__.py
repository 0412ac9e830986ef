"""A design’s versions, and what people’s playtests found."""
