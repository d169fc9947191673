"""Defines the documents that are stored beside the sheets."""
