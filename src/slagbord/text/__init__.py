"""Turns messages, reports and odds into text for people."""
