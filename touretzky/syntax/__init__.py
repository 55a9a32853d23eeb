"""Rule notation: rule text and Hy forms, parsed into plain data for both papers."""
