"""Checking a house rule: quick games, watched for its effects, errors, leaks and dead ends."""
