"""The general reader, for text as people type, paste and save it.

Each line is one of these, whatever the lines around it are:

puzzle   81 cells, perhaps among other fields (table.py)
row      nine cells, perhaps behind a label (rows.py); nine rows make a grid (grids.py, sheets.py)
gap      an empty line, a rule or a comment
other    a title, which is skipped, unless it looks like a damaged puzzle or row (titles.py)

Before that, lists in brackets are cut into a line for each innermost list (lists.py).
After it, a solution is joined to the puzzle before it (records.py).
"""
