"""The lines that carry a film, a meeting or a report: a quick first estimate, which needs no download."""
