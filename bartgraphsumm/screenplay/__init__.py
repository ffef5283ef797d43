"""Screenplays: from a writer's file to labelled lines, scenes, and the extract that a model reads."""
