# find_package(noughts) gives noughts::noughts and noughts::testing.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(absl)
find_dependency(hwy)
find_dependency(ICU COMPONENTS uc)
find_dependency(PkgConfig)
pkg_check_modules(zstd REQUIRED QUIET IMPORTED_TARGET libzstd)
include(${CMAKE_CURRENT_LIST_DIR}/noughts-targets.cmake)
