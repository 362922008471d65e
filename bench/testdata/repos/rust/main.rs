mod square;

fn main() {}
