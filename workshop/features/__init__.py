"""One folder for each feature, with its own logic, routes and handouts."""
