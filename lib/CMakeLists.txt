# noughts_module(NAME DEPENDENCY...) makes noughts::NAME from lib/noughts/NAME, with _ for any /.
function(noughts_module folder)
  string(REPLACE / _ name ${folder})
  noughts_sources(sources lib/noughts/${folder})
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
noughts_module(engine noughts::rules absl::flat_hash_set)
noughts_module(checkers noughts::engine)
noughts_module(classic noughts::checkers)
noughts_module(notation noughts::checkers ICU::uc)
noughts_module(sweep noughts::engine absl::flat_hash_map absl::inlined_vector)
noughts_module(census noughts::sweep absl::flat_hash_map absl::flat_hash_set)
noughts_module(table noughts::sweep absl::flat_hash_map)
noughts_module(search noughts::engine absl::flat_hash_map)
noughts_module(proof noughts::rules absl::flat_hash_map)
noughts_module(solve noughts::census noughts::search noughts::table)
noughts_module(data noughts::notation noughts::solve)
noughts_module(verify/boards noughts::census noughts::checkers)
noughts_module(verify/builtin noughts::verify_boards noughts::classic)
noughts_module(verify/diagnose noughts::verify_boards absl::flat_hash_map)
noughts_module(verify/conventions noughts::verify_diagnose)
noughts_module(verify/runners noughts::verify_conventions noughts::classic noughts::data ${json})
noughts_module(report noughts::data noughts::verify_builtin noughts::verify_diagnose ${json})

noughts_module(jobs noughts::solve)
if(NOUGHTS_MPI AND MPI_CXX_FOUND)
  noughts_module(mpi noughts::sweep MPI::MPI_CXX)
endif()

# What testing/matchers.h and testing/benchmark.h need. The command does not link it.
noughts_module(testing noughts::report)

# These are large, and little of a run's time is spent in them.
foreach(name report verify_conventions verify_runners testing)
  target_compile_options(noughts_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()
foreach(name notation data table proof solve verify_diagnose jobs)
  target_compile_options(noughts_${name} PRIVATE $<$<CONFIG:Release>:-O2>)
endforeach()

noughts_embed(verify_runners noughts/verify/runners/embedded.h AdapterFiles
              noughts/verify/runners/adapters/*/[A-Za-z]*.*)
noughts_embed(report noughts/report/page/page.h PageFiles noughts/report/page/*.html
              noughts/report/page/*.css noughts/report/page/*.js)

# What "noughts/noughts.h" declares.
add_library(noughts_library INTERFACE)
add_library(noughts::noughts ALIAS noughts_library)
target_link_libraries(noughts_library INTERFACE noughts::classic noughts::notation noughts::solve)
