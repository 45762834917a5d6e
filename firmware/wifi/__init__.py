"""Joining networks through NetworkManager, and the box's own hotspot."""
