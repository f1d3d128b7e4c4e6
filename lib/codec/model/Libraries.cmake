# The libraries that parse model files.
