"""What the rules ask about the expertise study."""
