"""Keys and pictures, to and from GPIO, I2C, USB and the browser. No game words."""
