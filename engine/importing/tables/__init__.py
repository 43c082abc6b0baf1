"""Reading tables of every kind: CSV, Markdown, sheets of a workbook, tables of a web page and pasted text.

The steps, which `reader.py` takes in turn:

1. `delimited.py` splits text into rows of cells.
2. `sheet.py` finds the tables among the rows, by their headers (`header.py`) and headings (`headings.py`).
3. `sections.py` says which of them are separate sections.
4. `crosstable.py`, `games.py`, `standings.py` and `rows.py` turn each table's rows into facts.

Standings without a header are given one by `headerless.py`. Where a table can be read in a few ways, each way is tried
against the checks, and `Assumptions.choose` settles it or asks. Where there are too many ways, `column_choice.py` asks
the user to name the columns.
"""
