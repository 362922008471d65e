cmake_minimum_required(VERSION 3.16)
project(shapes C)
add_executable(shapes main.c shape.c)
