# Scenario tests and nothing else, which need no compiler and none of the libraries' dependencies.
cmake_minimum_required(VERSION 3.25)
project(suite LANGUAGES NONE)

find_package(navsim 1.0 REQUIRED COMPONENTS cli)
enable_testing()
navsim_add_scenario_tests(levels SCENARIOS "my levels" GOLDEN recorded)
