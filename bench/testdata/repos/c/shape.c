#include "shape.h"

static int scale(int n, int by) { return n * by; }

int area(const struct shape *shape) { return scale(shape->side, shape->side); }

int perimeter(const struct shape *shape) { return scale(shape->side, SIDES); }
