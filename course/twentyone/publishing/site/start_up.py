"""Each kernel of a site runs this file before its first cell, as PYTHONSTARTUP."""

if __name__ == "__main__":  # an `import` statement would leave a name among the student's
    __import__("importlib").import_module("twentyone.publishing.site.kernel").prepare()
