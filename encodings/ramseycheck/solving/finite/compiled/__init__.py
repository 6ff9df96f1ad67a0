"""The compiled searches on finite boards. Importing any module here imports numba."""
