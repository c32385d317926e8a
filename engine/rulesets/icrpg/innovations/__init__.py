"""The GM's innovations: shifting targets, timers, DEFENSE rolls and damaged armor."""
