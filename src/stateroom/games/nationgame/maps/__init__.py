"""Maps as grids of terrain. Only `terrain` loads without NumPy and Pillow."""
