"""Flask routes and the event stream."""
