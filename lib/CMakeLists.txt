# noughts_module(NAME DEPENDENCY...) makes noughts::NAME from lib/noughts/NAME.
function(noughts_module name)
  noughts_sources(sources lib/noughts/${name})
  add_library(noughts_${name} STATIC ${sources})
  add_library(noughts::${name} ALIAS noughts_${name})
  target_compile_features(noughts_${name} PUBLIC cxx_std_20)
  target_include_directories(noughts_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(noughts_${name} PUBLIC ${ARGN})
endfunction()

# noughts_embed(NAME HEADER FUNCTION PATTERN...) builds some files of a module into it, as text.
function(noughts_embed name header function)
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  set(script ${PROJECT_SOURCE_DIR}/tools/build/embed.sh)
  add_custom_command(OUTPUT ${name}_files.cc
                     COMMAND ${script} ${name}_files.cc ${header} ${function} ${files}
                     DEPENDS ${script} ${files} VERBATIM)
  target_sources(noughts_${name} PRIVATE ${name}_files.cc)
  set_source_files_properties(${name}_files.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

set(json nlohmann_json::nlohmann_json)
noughts_module(base absl::function_ref absl::int128 absl::statusor absl::str_format absl::strings
               hwy::hwy PkgConfig::zstd Threads::Threads)
noughts_module(rules noughts::base)
noughts_module(engine noughts::rules absl::flat_hash_map absl::flat_hash_set)
noughts_module(checkers noughts::engine)
noughts_module(classic noughts::checkers)
noughts_module(notation noughts::checkers ICU::uc)
noughts_module(sweep noughts::engine absl::inlined_vector)
noughts_module(positions noughts::engine)
noughts_module(census noughts::sweep)
noughts_module(table noughts::sweep)
noughts_module(search noughts::engine)
noughts_module(proof noughts::notation)
noughts_module(solve noughts::census noughts::table)
noughts_module(solver noughts::positions noughts::proof noughts::search noughts::solve)
noughts_module(jobs noughts::solve)
noughts_module(crosscheck noughts::census noughts::classic noughts::notation noughts::positions)
noughts_module(timing noughts::crosscheck)
noughts_module(agents noughts::crosscheck noughts::solver)
noughts_module(input noughts::agents)
noughts_module(document noughts::census noughts::checkers ${json})
noughts_module(report noughts::document noughts::input noughts::jobs noughts::timing)
noughts_module(testing noughts::report)
if(NOUGHTS_MPI AND MPI_CXX_FOUND)
  noughts_module(mpi noughts::sweep MPI::MPI_CXX)
endif()
if(NOUGHTS_FOREIGN)
  noughts_module(foreign noughts::input ${json})
  # It is the largest, and a run's time is spent in the user's code.
  target_compile_options(noughts_foreign PRIVATE $<$<CONFIG:Release>:-Og>)
  noughts_embed(foreign noughts/foreign/runners/embedded.h AdapterFiles
                noughts/foreign/adapters/*/[A-Za-z]*.*)
endif()
noughts_embed(report noughts/report/page/page.h PageFiles noughts/report/*/*.html
              noughts/report/*/*.css noughts/report/*/*.js)
target_include_directories(noughts_proof PRIVATE ${PROJECT_SOURCE_DIR})  # For tools/check_proof.cc.

# These are large, and little of a run's time is spent in them.
foreach(name document report testing)
  target_compile_options(noughts_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()
foreach(name notation table solve solver jobs agents input)
  target_compile_options(noughts_${name} PRIVATE $<$<CONFIG:Release>:-O2>)
endforeach()

# What "noughts/noughts.h" declares.
add_library(noughts_library INTERFACE)
add_library(noughts::noughts ALIAS noughts_library)
target_link_libraries(noughts_library INTERFACE noughts::input)
