"""Stat blocks as books print them, for any game. A game supplies its words as a `Vocabulary`.

The stages, a module each:

    lines -> attributes -> names -> sections -> skills, gear -> reading

A block is found by its attributes. Its name stands above them, and its labelled sections follow.
"""
