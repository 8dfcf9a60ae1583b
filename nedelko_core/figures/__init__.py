"""Plotly figures. They are built as plain dictionaries, which is ten times quicker than Plotly's own classes.

All their text is plain text: it is escaped where it is handed to Plotly.
"""
