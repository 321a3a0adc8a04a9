"""The build kit: `make hardware` draws it from the build files and the firmware's pins."""
