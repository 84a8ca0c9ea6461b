"""Tables from text, workbooks and arrays."""
