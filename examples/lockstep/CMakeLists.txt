cmake_minimum_required(VERSION 3.25)
project(lockstep LANGUAGES CXX)

find_package(navsim 1.0 REQUIRED COMPONENTS engine)
add_executable(lockstep lockstep.cpp)
target_link_libraries(lockstep PRIVATE navsim::engine)
