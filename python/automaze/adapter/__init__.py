"""A Gymnasium environment as a world to learn: for `automaze.learn`, and as a program that speaks the protocol.

This package imports nothing from the rest of automaze, so that the program runs from a clone with no build.
"""
