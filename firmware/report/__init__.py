"""What goes into a report for a bug. Nothing is imported here, since every command keeps its log."""
