"""The data folder: the identity, record files, summaries and notes."""
