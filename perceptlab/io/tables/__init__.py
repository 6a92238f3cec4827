"""Tables that users bring, and tables that the workflow writes.

A user's table passes through three stages. `formats.read_grid` finds the header in a file and
loads the cells below it. `reader.read_table` tidies them, in the same way for every kind of table.
The reader of one kind, such as ratings, then takes its columns from the resulting `table.Table`.

The workflow's own tables are written by `writer`, and read back by `frames`.
"""
