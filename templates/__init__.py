"""Jinja templates, style sheets and fonts for print."""
