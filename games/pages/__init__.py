"""The pages. A view parses, calls one write function or one query, and renders."""
