"""The spaCy backend: triples and coreference from an English dependency parse."""
