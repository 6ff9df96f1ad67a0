"""What the three compiled searches share. Importing any module here imports numba."""
