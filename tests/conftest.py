from pathlib import Path

import pytest

REAL_PACK = Path(__file__).parents[2] / "shared" / "data" / "remaining-time"


@pytest.fixture(scope="session")
def real_pack():
    """The folder of a 26-room game by other authors. It is not part of this repository."""
    if not REAL_PACK.is_dir():
        pytest.skip("the remaining-time pack is not beside this checkout")
    return REAL_PACK
