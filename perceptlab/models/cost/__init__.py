"""The models of Orbán & Chartier (2015)."""
