"""Programs, Black ICE and the map of an architecture. The Interface abilities are in `cpr/net.py`."""
