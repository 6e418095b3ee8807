"""``make marks``: mark the submissions, and write the spreadsheet and feedback."""
