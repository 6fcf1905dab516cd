find_package(Python 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
# pip removes the environment of an isolated build, and with it the pybind11 that is in the cache.
if(NOT EXISTS "${pybind11_DIR}")
  unset(pybind11_DIR CACHE)
  unset(pybind11_INCLUDE_DIR CACHE)
  unset(pybind11_INCLUDE_DIRS CACHE)
  execute_process(COMMAND ${Python_EXECUTABLE} -m pybind11 --cmakedir OUTPUT_VARIABLE pybind11_hint
                  OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
find_package(pybind11 CONFIG REQUIRED HINTS ${pybind11_hint})

# With build/python on its path, Python imports the package from the build.
set(package ${PROJECT_BINARY_DIR}/python/noughts)
file(MAKE_DIRECTORY ${package})
file(GLOB python_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/noughts
     noughts/*.py noughts/*.pyi noughts/py.typed)
foreach(name ${python_files})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/noughts/${name} ${package}/${name} SYMBOLIC)
endforeach()

noughts_sources(sources tools/python/core)
pybind11_add_module(noughts_python NO_EXTRAS ${sources})
set_target_properties(noughts_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
target_include_directories(noughts_python PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(noughts_python PRIVATE noughts::report noughts::foreign)
target_compile_options(noughts_python PRIVATE $<$<CONFIG:Release>:-Og>)
