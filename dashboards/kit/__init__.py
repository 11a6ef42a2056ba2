"""What every view is built from: panels, their commands, and the scripts and styles that they share."""

from gmkit.dashboards.kit.host import Host
from gmkit.dashboards.kit.panel import Panel, Upload, box, command, query

__all__ = ["Host", "Panel", "Upload", "box", "command", "query"]
