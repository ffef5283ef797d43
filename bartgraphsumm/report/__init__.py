"""Self-contained pages: the source behind each summary sentence, and blind ratings."""
