"""Websockets. A message is only a hint: the page catches up from its own cursor."""
