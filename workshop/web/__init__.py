"""The console, the projector and the phone, and what their routes share."""
