"""Tables out of PDFs, text and spreadsheets."""
