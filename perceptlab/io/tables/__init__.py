"""Tables that users bring, and tables that the workflow writes.

A user's table passes through three stages. `loading.load_files` finds the header in each of its
files and loads the cells below it. `reader.read_table` tidies and joins them, picks the rows, says
whose they are, stacks a wide table and recodes cells, in the same way for every kind of table.
The reader of one kind, such as ratings, then takes its columns from the resulting `table.Table`.

The workflow's own tables are written by `writer`, and read back by `frames`.
"""
