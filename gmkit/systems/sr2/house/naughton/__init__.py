"""Linda Naughton's martial arts."""

from gmkit.rules import HouseSet

SET = HouseSet("naughton", "Linda Naughton's martial arts", place=2)
AUTHOR = "Linda Naughton"
SUBJECT = "Martial arts"
