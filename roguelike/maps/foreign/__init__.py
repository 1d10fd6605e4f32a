"""Other tools' formats: REXPaint, Tiled and plain grids. `importing` reads any of them."""
