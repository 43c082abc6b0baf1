"""Tables of any origin: finding the header, telling the columns, and reading the rows."""
