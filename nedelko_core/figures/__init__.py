"""Plotly figures. They are built as plain dictionaries, which is ten times quicker than Plotly's own classes."""
