"""What every other package uses: files, progress, Ctrl-C and compiled kernels."""
