"""The pages for reading: one module for each part of the site."""
