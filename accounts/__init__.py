import old_paths  # noqa: F401 (lets released programs import what has moved)
