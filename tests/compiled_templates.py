"""A run's servers share the tables' compiled templates, which would take each about a second."""

from django.utils.translation import get_language
from jinja2 import FileSystemBytecodeCache


class CompiledTemplates(FileSystemBytecodeCache):
    def get_bucket(self, environment, name, filename, source):
        """A language's own environment compiles that language's text into its templates."""
        language = get_language() if environment.is_for_one_language else "any"
        return super().get_bucket(environment, f"{language}/{name}", filename, source)
