"""The errors whose message is written for the user. Any other exception is a fault in gmkit."""


class GmkitError(Exception):
    """Bad input of any kind. The message names the cause."""


class InputError(GmkitError):
    """A value that cannot be read. The message uses labels; the page and the command line each add where it is.

    `field` names the input or dice step, where there is one. For an input in a target's row, `role` says which target.
    """

    def __init__(self, message: str, field: str = "", role: str = "") -> None:
        super().__init__(message)
        self.field, self.role = field, role


class MissingError(InputError):
    """An input that the rule cannot do without."""


class RuleError(GmkitError):
    """Something that the rules forbid, and that the GM may overrule."""


class TableError(GmkitError):
    """A table cell that a rule cannot use."""


class HouseRuleError(GmkitError):
    """A mistake in the Python file of a house rule."""


class FileError(GmkitError):
    """A file that cannot be read or written."""
