from tests.api.conftest import api_of

__all__ = ["api_of"]
