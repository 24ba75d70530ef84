"""What a student calls in a notebook. `coursekit` itself exports these names."""
