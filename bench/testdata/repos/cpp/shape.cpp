#include "shape.hpp"

namespace shapes {

Square::Square(int side) : side_(side) {}

int Square::area() const { return side_ * side_; }

int twice(int n) { return 2 * n; }

int twice(const Shape &shape) { return twice(shape.area()); }

} // namespace shapes
