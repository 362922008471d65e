struct Square(u32);

impl Square {
    fn perimeter(&self) -> u32 {
        4 * self.0
    }
}
