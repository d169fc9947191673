"""The lab's results as studies: the sentences, tables and charts that every output shows."""
