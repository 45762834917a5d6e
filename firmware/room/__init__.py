"""A room's own pictures and sounds: converting what an owner sends, and storing it."""
