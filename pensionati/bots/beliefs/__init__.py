"""What a seat can infer about the tiles that it cannot see."""
