# All of the command but its main(), which noughts-mpi and the manual's generator share.
noughts_sources(sources tools/noughts)
list(FILTER sources EXCLUDE REGEX "/main\\.cc$")
add_library(noughts_commands STATIC ${sources})
target_include_directories(noughts_commands PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(noughts_commands PUBLIC noughts::report PRIVATE CLI11::CLI11
                      PkgConfig::httplib benchmark::benchmark)
if(NOUGHTS_FOREIGN)
  target_link_libraries(noughts_commands PUBLIC noughts::foreign)
else()
  target_compile_definitions(noughts_commands PRIVATE NOUGHTS_WITHOUT_FOREIGN)
endif()
# The work is all in the library, and optimising CLI11 would be a large part of a first build.
target_compile_options(noughts_commands PUBLIC -Og)

add_executable(noughts noughts/main.cc)
target_link_libraries(noughts PRIVATE noughts_commands)

if(TARGET noughts::mpi)
  add_executable(noughts-mpi mpi/main.cc)
  target_link_libraries(noughts-mpi PRIVATE noughts_commands noughts::mpi)
endif()

add_executable(check_proof check_proof.cc)

add_executable(fit_guide fit_guide.cc)
target_link_libraries(fit_guide PRIVATE noughts::search)

foreach(name checker referee test_ttt)
  add_executable(example_${name} examples/${name}.cc)
  target_link_libraries(example_${name} PRIVATE noughts::noughts)
endforeach()

if(NOUGHTS_PYTHON)
  add_subdirectory(python)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(build/install.cmake)
endif()
