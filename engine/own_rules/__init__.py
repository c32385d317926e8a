"""A GM's own rules: result tables, formulas, initiative and moves. They are data, and none is run as code."""
