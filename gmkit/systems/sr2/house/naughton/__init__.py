"""Linda Naughton's martial arts."""

AUTHOR = "Linda Naughton"
SUBJECT = "Martial arts"
