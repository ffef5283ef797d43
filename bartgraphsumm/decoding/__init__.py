"""Beam search, and the device and number type that it runs on."""
