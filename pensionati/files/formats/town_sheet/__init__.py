"""Reading a town that was drawn in a spreadsheet, or typed with remarks around it."""
