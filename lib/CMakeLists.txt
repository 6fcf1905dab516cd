# noughts_module(NAME DEPENDENCY...) makes noughts::NAME from lib/noughts/NAME.
function(noughts_module name)
  noughts_sources(sources lib/noughts/${name})
  add_library(noughts_${name} STATIC ${sources})
  add_library(noughts::${name} ALIAS noughts_${name})
  target_compile_features(noughts_${name} PUBLIC cxx_std_20)
  target_include_directories(noughts_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(noughts_${name} PUBLIC ${ARGN})
endfunction()

noughts_module(base absl::function_ref absl::int128 absl::statusor absl::str_format absl::strings
               hwy::hwy Threads::Threads)
noughts_module(engine noughts::base)
noughts_module(checkers noughts::engine)
noughts_module(classic noughts::checkers)
noughts_module(notation noughts::checkers)
noughts_module(check noughts::notation absl::flat_hash_map)
noughts_module(sweep noughts::engine)
noughts_module(census noughts::sweep absl::flat_hash_set)
noughts_module(solve noughts::census noughts::notation absl::flat_hash_map PkgConfig::zstd)
noughts_module(verify noughts::census noughts::classic)
noughts_module(exam noughts::verify absl::flat_hash_map)
noughts_module(targets noughts::exam noughts::solve nlohmann_json::nlohmann_json)
noughts_module(report noughts::check noughts::solve noughts::exam nlohmann_json::nlohmann_json)

# What testing/matchers.h and testing/benchmark.h need. The command does not link it.
noughts_module(testing noughts::report)

# These are large, and little of a run's time is spent in them.
foreach(name report targets testing)
  target_compile_options(noughts_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()
foreach(name notation check solve exam)
  target_compile_options(noughts_${name} PRIVATE $<$<CONFIG:Release>:-O2>)
endforeach()

file(GLOB adapters CONFIGURE_DEPENDS noughts/targets/adapters/*.py noughts/targets/adapters/*.js)
add_custom_command(OUTPUT embedded.cc
                   COMMAND ${PROJECT_SOURCE_DIR}/tools/build/embed.sh embedded.cc ${adapters}
                   DEPENDS ${PROJECT_SOURCE_DIR}/tools/build/embed.sh ${adapters} VERBATIM)
target_sources(noughts_targets PRIVATE embedded.cc)
set_source_files_properties(embedded.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# What "noughts/noughts.h" declares.
add_library(noughts_library INTERFACE)
add_library(noughts::noughts ALIAS noughts_library)
target_link_libraries(noughts_library INTERFACE noughts::census noughts::classic noughts::notation)
