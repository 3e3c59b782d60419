"""Asking the class, on devices and on paper."""
