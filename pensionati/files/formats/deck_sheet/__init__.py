"""Reading a deck from a sheet as designers lay one out, with an account of every filled cell."""
