cmake_minimum_required(VERSION 3.22)

file(STRINGS lib/noughts/base/version.h version_line REGEX "kVersion")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(noughts VERSION ${version} LANGUAGES CXX)

option(NOUGHTS_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(NOUGHTS_PYTHON "Build the Python module" OFF)
option(NOUGHTS_MPI "Build noughts-mpi, if MPI is found" ${PROJECT_IS_TOP_LEVEL})
option(NOUGHTS_FUZZ "Build the libFuzzer target (needs clang)" OFF)
option(NOUGHTS_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The type of build" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# The library also goes into shared objects, such as the Python module, and must inline as freely.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-Wall -Wextra -fno-semantic-interposition)

find_package(PkgConfig REQUIRED)
file(STRINGS tools/build/least_versions.txt least_versions)
foreach(line ${least_versions})
  string(REGEX MATCH "(.*) >= (.*)" line ${line})
  execute_process(COMMAND ${PKG_CONFIG_EXECUTABLE} --modversion ${CMAKE_MATCH_1}
                  OUTPUT_VARIABLE found OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(found MATCHES "^[0-9]" AND NOT CMAKE_PREFIX_PATH)
    string(REGEX REPLACE ".* " "" least ${line})
    if(found VERSION_LESS least)
      message(FATAL_ERROR "Noughts needs ${line}, and this system has ${found}; see docs/building.md")
    endif()
  endif()
endforeach()

find_package(Threads REQUIRED)
find_package(absl REQUIRED)
find_package(hwy REQUIRED)
find_package(ICU 66 REQUIRED COMPONENTS uc)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
pkg_check_modules(zstd REQUIRED QUIET IMPORTED_TARGET libzstd)
if(NOUGHTS_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI QUIET COMPONENTS CXX)
endif()

# Each folder, with those just below it, is one target with the same name as in BUILD.bazel. Both
# builds take its files by pattern, so adding a file changes neither.
# They also compile a folder's files as one unit, as most
# of a small file's time goes to its headers. Highway's *_simd.cc include themselves, and stay apart.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

function(noughts_sources variable folder)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cc
       ${PROJECT_SOURCE_DIR}/${folder}/*/*.cc)
  file(GLOB vector_sources ${PROJECT_SOURCE_DIR}/${folder}/*_simd.cc
       ${PROJECT_SOURCE_DIR}/${folder}/*/*_simd.cc)
  set_source_files_properties(${vector_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

add_subdirectory(lib)
add_subdirectory(tools)
if(NOUGHTS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(NOUGHTS_FUZZ)
  add_executable(reader_fuzz tests/fuzz/reader_fuzz.cc)
  target_link_libraries(reader_fuzz PRIVATE noughts::report -fsanitize=fuzzer)
endif()
if(NOUGHTS_BENCHMARKS)
  add_subdirectory(bench)
endif()
