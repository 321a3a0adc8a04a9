"""Table Companion: score, secrets and order for a physical game table."""
