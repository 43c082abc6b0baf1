"""Markup, tables and other parts that several pages share."""
