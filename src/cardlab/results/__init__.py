"""What every answer is made of: numbers that say how well they are known, and results."""
