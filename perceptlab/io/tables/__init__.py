"""Tables that users bring, and tables that the workflow writes."""
