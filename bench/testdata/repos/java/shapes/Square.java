package shapes;

public record Square(double side) implements Shape {
    @Override
    public double area() {
        return side * side;
    }

    public Square scaled(int times) {
        return new Square(side * times);
    }

    public Square scaled(Square by) {
        return new Square(side * by.side());
    }
}
