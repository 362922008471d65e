package shapes;

import java.util.List;

public class Main {
    static double total(List<Shape> shapes) {
        return shapes.stream().mapToDouble(shape -> shape.area()).sum();
    }

    public static void main(String[] args) {
        var unit = new Square(1);
        Shape point = new Shape() {
            @Override
            public double area() {
                return 0;
            }
        };
        System.out.println(total(List.of(point, unit.scaled(2))));
        System.out.println(unit.scaled(unit).area());
    }
}
