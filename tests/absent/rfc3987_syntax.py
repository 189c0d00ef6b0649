"""JupyterLab installs this optional package, which adds seconds to each import of nbformat."""

raise ImportError
