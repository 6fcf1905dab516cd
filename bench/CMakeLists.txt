find_package(benchmark REQUIRED)

noughts_sources(sources bench)
add_executable(noughts_bench ${sources})
target_include_directories(noughts_bench PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(noughts_bench PRIVATE noughts::noughts noughts::testing benchmark::benchmark)
add_dependencies(noughts_bench noughts)
add_dependencies(noughts_bench example_checker)
