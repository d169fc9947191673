"""Moves sheets and whole campaigns into and out of files."""
