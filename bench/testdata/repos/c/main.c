#include "shape.h"

static int scale(const struct label *label) { return label->side; }

int main(void) {
    struct shape square = {.side = 2, .measure = area};
    struct label label = {.side = SIDES};
    int area = square.measure(&square);
    return area + perimeter(&square) + scale(&label);
}
