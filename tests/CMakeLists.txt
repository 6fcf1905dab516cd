find_package(GTest REQUIRED)

# The tests spend their time in the library, so they are compiled as quickly as can be.
add_compile_options(-O0)

noughts_sources(sources tests/support)
add_library(test_support STATIC ${sources})
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC noughts::noughts noughts::testing GTest::gmock
                                          GTest::gtest_main nlohmann_json::nlohmann_json)

set(names base rules engine census classic notation search solve agents jobs crosscheck report
          large command)
if(NOUGHTS_FOREIGN)
  list(APPEND names foreign)
endif()
if(TARGET noughts-mpi)
  list(APPEND names mpi)
endif()
foreach(name ${names})
  noughts_sources(sources tests/${name})
  add_executable(${name}_test ${sources})
  target_link_libraries(${name}_test PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name}_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT NOUGHTS=$<TARGET_FILE:noughts>)
endforeach()


add_dependencies(command_test noughts check_proof example_referee example_test_ttt)
set_tests_properties(large PROPERTIES COST 100)  # The longest start first.
if(NOUGHTS_FOREIGN)
  add_dependencies(foreign_test noughts)
  set_tests_properties(foreign PROPERTIES COST 100)
endif()

# It links only the search, so that it is quick to build under ThreadSanitizer.
add_executable(threads_test threads/search_test.cc)
target_link_libraries(threads_test PRIVATE noughts::search GTest::gtest_main)
add_test(NAME threads COMMAND threads_test)

if(TARGET noughts-mpi)
  # Ranks that wait by yielding get little time beside a busy test.
  set_tests_properties(mpi PROPERTIES RUN_SERIAL ON)
endif()

if(NOUGHTS_PYTHON)
  find_package(Python REQUIRED COMPONENTS Interpreter)
  foreach(name python page install manual)
    add_test(NAME ${name} COMMAND Python::Interpreter -B -m pytest -q tests/${name}
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT NOUGHTS_BUILD=${PROJECT_BINARY_DIR})
  endforeach()
endif()
