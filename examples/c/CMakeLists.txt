cmake_minimum_required(VERSION 3.25)
project(guard LANGUAGES C)

find_package(navsim 1.1 REQUIRED COMPONENTS c)
add_executable(guard guard.c)
target_link_libraries(guard PRIVATE navsim::c)
