"""The base time of a task, which successes divide."""

from gmkit.durations import read_duration


class BaseTime(int):
    """Whole minutes, and the minutes of the unit that they were given in."""

    unit = 1

    def taken(self, successes: int) -> int:
        """The minutes that one roll takes. With no success it wastes the whole base time."""
        return self.shared(successes) if successes else int(self)

    def shared(self, successes: int) -> int:
        """Divided by the successes, to the nearest whole unit. Less than one unit is kept to the minute."""
        units = self / self.unit / successes
        if units >= 1:
            return int(units + 0.5) * self.unit
        return max(1, int(self / successes + 0.5))


def read_time(text: str) -> BaseTime:
    """A lone number is minutes."""
    duration = read_duration(text, bare_unit="minute")
    time = BaseTime(round(duration.minutes))
    unit = max(1, duration.unit_seconds // 60)
    if time % unit == 0:
        time.unit = unit
    return time
