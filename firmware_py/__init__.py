"""The USB pad's MicroPython, which `companion flash` copies to it."""
