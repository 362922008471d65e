export { Square as Box } from "./square";
