namespace Shapes
{
    public interface IShape
    {
        double Area();
    }

    public class Square : IShape
    {
        private readonly double side;

        public Square(double side)
        {
            this.side = side;
        }

        public virtual double Area()
        {
            return side * side;
        }
    }

    public class Frame : Square
    {
        public Frame(double side) : base(side)
        {
        }

        public override double Area()
        {
            return base.Area() / 2;
        }
    }
}
