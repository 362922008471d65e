package app;

import shapes.Square;

public class Plot {
    double size(Square square) {
        return square.area();
    }
}
