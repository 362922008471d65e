pub trait Shape {
    fn width(&self) -> u32;
}

pub trait Solid: Shape {}

pub struct Disc {
    radius: u32,
}

impl Disc {
    pub fn new(radius: u32) -> Self {
        Disc { radius }
    }
}

impl Shape for Disc {
    fn width(&self) -> u32 {
        doubled(self.radius)
    }
}

impl Solid for Disc {}

fn doubled(n: u32) -> u32 {
    2 * n
}

pub fn widest(shapes: &[Box<dyn Shape>]) -> u32 {
    let least = Disc::new(1).width();
    assert!(doubled(least) > 0);
    shapes.iter().map(|shape| shape.width()).fold(least, u32::max)
}
