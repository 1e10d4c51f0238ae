"""An app for the crash benchmark. Its event handlers leave a row each, so they can be counted."""
