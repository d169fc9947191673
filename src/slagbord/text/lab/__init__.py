"""The lab's studies as terminal tables, JSON, CSV, charts and HTML."""
