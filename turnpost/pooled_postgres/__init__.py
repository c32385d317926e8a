"""The web process's database backend. Django looks for it in `base`."""
