cmake_minimum_required(VERSION 3.25)
project(assay VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Exact checks of the claims in information-theory and learning-theory papers")

option(ASSAY_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(ASSAY_BENCHMARKS "Offer the benchmarks, as the target `benchmarks`" ${PROJECT_IS_TOP_LEVEL})
option(ASSAY_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/dependencies.cmake)
include(cmake/compiler.cmake)

add_subdirectory(src)
if(ASSAY_TESTS)
  enable_testing()
  add_subdirectory(property_tests)
endif()
if(ASSAY_BENCHMARKS)
  add_subdirectory(bench EXCLUDE_FROM_ALL)
endif()
