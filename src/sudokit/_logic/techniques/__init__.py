"""One module for each family of techniques.

A technique takes a Position and returns its first Finding, or None. It may assume that no easier
technique applies.
"""
