"""A view and key presses in; a 128x64 picture and commands out."""
