"""Entries onto paper: select, measure, pack, render, impose."""
