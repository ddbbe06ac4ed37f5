"""The parts of a lesson that answer clicks. They work alike in JupyterLab and on a served page."""
