using Shapes;

namespace App
{
    public class Plot
    {
        public double Size(Square square)
        {
            return square.Area();
        }
    }
}
