"""Class lists, as schools save them and teachers type them."""
