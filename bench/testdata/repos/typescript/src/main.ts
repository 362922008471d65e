import { Box } from "./index";

const box = new Box();
box.perimeter(2); // sides
