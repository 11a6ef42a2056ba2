"""The dashboard: its launcher and views."""
