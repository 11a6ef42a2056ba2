"""The Import view: read a file, mend what was found, and keep it as a pack or adopt its figures."""
