"""One page of a PDF: glyphs and paths -> phrases -> regions -> blocks -> grids."""
