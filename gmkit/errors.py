"""The errors whose message is written for the user. Any other exception is a fault in gmkit."""


class GmkitError(Exception):
    """Bad input of any kind. The message names the cause."""


class InputError(GmkitError):
    """A value that cannot be read. `field` names the input or dice step, where there is one."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field


class RuleError(GmkitError):
    """Something that the rules forbid, and that the GM may overrule."""


class TableError(GmkitError):
    """A table cell that a rule cannot use."""


class HouseRuleError(GmkitError):
    """A mistake in the Python file of a house rule."""


class FileError(GmkitError):
    """A file that cannot be read or written."""
