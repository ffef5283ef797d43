"""Beam search and sampling, and the device and number type that they run on."""
