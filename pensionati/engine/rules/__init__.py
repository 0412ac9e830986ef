"""Options and house rules, and the referee that answers for them."""
