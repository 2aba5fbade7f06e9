"""Reading and writing a ladder's stored standings."""
