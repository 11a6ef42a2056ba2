"""The party and the cast: characters read from files, and rolls for everyone at once."""
