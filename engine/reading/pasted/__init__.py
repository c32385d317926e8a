"""Reading what a GM pastes from another forum: sheets, and a turn's actions."""
