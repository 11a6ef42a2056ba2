"""PDFs through an installed Edge, Chrome or Chromium, for machines without Pango.

`programs` finds and runs a browser. `report.js` measures the page inside it. `engine` makes the two answer as
WeasyPrint does, so that the same pages are measured, corrected and imposed in the same way.
"""
