from tests.site.conftest import battle, browser_of

__all__ = ["battle", "browser_of"]
