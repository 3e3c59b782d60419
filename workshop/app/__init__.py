"""The server and its application, put together from the core and the features."""
