noughts_sources(sources tools/noughts)
add_executable(noughts ${sources})
target_include_directories(noughts PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(noughts PRIVATE noughts::report noughts::targets CLI11::CLI11)
# The work is all in the library, and optimising CLI11 would be a large part of a first build.
target_compile_options(noughts PRIVATE -Og)

foreach(name checker referee test_ttt)
  add_executable(example_${name} examples/${name}.cc)
  target_link_libraries(example_${name} PRIVATE noughts::noughts)
endforeach()
