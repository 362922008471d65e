#include <memory>

#include "shape.hpp"

int main() {
    std::unique_ptr<shapes::Shape> shape(new shapes::Square(3));
    int area = shape->area();
    area += shapes::twice(*shape);
    return shapes::twice(area);
}
