"""The queries, and the only code that touches the driver."""
