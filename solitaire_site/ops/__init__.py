"""Running the site: serving, guarding, monitoring and backing up."""
