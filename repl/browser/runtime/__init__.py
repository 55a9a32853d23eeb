"""The Python that runs in the page's Web Worker, under Pyodide."""
