"""A server's tables: founding them, gathering them in classes, keeping them open and looking after them."""
