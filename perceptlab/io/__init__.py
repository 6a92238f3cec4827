"""Pictures, tables and data sets, in and out."""
