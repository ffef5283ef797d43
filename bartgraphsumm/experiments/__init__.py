"""Experiments: a YAML file, the commands that it stands for, and a runner that skips what is done."""
