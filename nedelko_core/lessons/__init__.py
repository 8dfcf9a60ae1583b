"""What the lessons compute, one idea a file. Their pages only lay it out."""
