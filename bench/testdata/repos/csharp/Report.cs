namespace Shapes
{
    public static class Report
    {
        public static double Total(List<IShape> shapes)
        {
            return shapes.Sum(shape => shape.Area());
        }

        public static double Total(double side)
        {
            return Total(new List<IShape> { new Square(side), new Frame(side) });
        }
    }
}
