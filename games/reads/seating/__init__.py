"""Who may have a seat, and who is in line for one."""
