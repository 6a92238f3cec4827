"""What the rules ask about the cost study."""
