"""What happened: entries, their events, and sentences about them."""
