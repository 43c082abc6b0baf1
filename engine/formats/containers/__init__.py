"""Files that hold other files or tables: archives, workbooks and web pages."""
