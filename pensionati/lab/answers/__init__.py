"""What the answers to all questions share: sentences, tables and plots."""
