"""The routes that a browser visits, one module for each page or family of pages."""
